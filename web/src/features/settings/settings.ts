import { signal } from "@preact/signals";
import { type ApiError, callApi } from "../../api/client.ts";
import { createSerialQueue } from "../../api/serialQueue.ts";
import type { Settings } from "../../api/types.ts";
import { getDraft } from "../../ui/drafts.ts";
import { showErrorToast } from "../../ui/toasts.tsx";

/** Loaded before the first render. */
export const settings = signal({} as Required<Settings>);

const enqueue = createSerialQueue();
const pendingChanges = getDraft<Settings>("settings", {});

/** Apply `changes` at once, and store them when the server is reachable. */
export function changeSettings(changes: Settings) {
  pendingChanges.value = { ...pendingChanges.value, ...changes };
  settings.value = { ...settings.value, ...changes };
  syncSettings().catch(() => {});
}

/** Upload the pending changes, and load the stored settings. */
export const syncSettings = () =>
  enqueue(async () => {
    const body = pendingChanges.value;
    const stored = await (Object.keys(body).length ? uploadChanges(body) : fetchSettings());
    // If there were changes during the request, the sync that they queued sends them.
    if (pendingChanges.value === body) pendingChanges.value = {};
    const merged = { ...stored, ...pendingChanges.value } as Required<Settings>;
    if (JSON.stringify(merged) !== JSON.stringify(settings.value)) settings.value = merged;
  });

const fetchSettings = () => callApi("GET /api/settings");

const uploadChanges = (body: Settings) =>
  callApi("PATCH /api/settings", { body }).catch((error: ApiError) => {
    if (!error.isPermanent) throw error;
    showErrorToast(error);
    return fetchSettings();
  });

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const { theme } = settings.value;
  const resolved = theme === "system" ? (prefersDark.matches ? "dark" : "light") : theme;
  const { dataset } = document.documentElement;
  if (dataset.theme !== resolved) dataset.theme = resolved;
}

settings.subscribe(applyTheme);
prefersDark.addEventListener("change", applyTheme);
