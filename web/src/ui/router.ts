import { signal } from "@preact/signals";

export type PagePath = "/" | "/history" | "/cube";
type SearchParams = Record<string, string | number | null | undefined>;

const currentUrl = signal(new URL(location.href));
const readLocation = () => {
  currentUrl.value = new URL(location.href);
};

/** Build the URL of a page. Empty `params` are omitted. */
export function buildUrl(path: PagePath, params: SearchParams = {}) {
  const entries = Object.entries(params).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(entries.map(([name, value]) => [name, String(value)]));
  return entries.length ? `${path}?${query}` : path;
}

export function navigate(href: string, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", href);
  readLocation();
}

/** Merge `changes` into the query string. */
export function setSearchParams(changes: SearchParams) {
  const { pathname, searchParams } = currentUrl.peek();
  const params = { ...Object.fromEntries(searchParams), ...changes };
  navigate(buildUrl(pathname as PagePath, params), { replace: true });
}

export const useSearchParams = () => currentUrl.value.searchParams;
export const usePathname = () => currentUrl.value.pathname as PagePath;

addEventListener("popstate", readLocation);
addEventListener("click", (event) => {
  const anchor = (event.target as Element).closest?.("a");
  const hasModifier = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!anchor || anchor.target || anchor.origin !== location.origin) return;
  if (hasModifier || event.defaultPrevented || !/^\/(history|cube)?$/.test(anchor.pathname)) return;
  event.preventDefault();
  navigate(anchor.href);
  scrollTo(0, 0);
});
