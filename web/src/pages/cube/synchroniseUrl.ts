import { effect, type Signal } from "@preact/signals";

const URL_THROTTLE_MS = 200; // Safari rejects more than ten history updates a second

/**
 * Write the URL after each change, throttled, and record it in `lastUrl`.
 * Return a function that stops it.
 */
export function synchroniseUrl(
  buildCurrentUrl: () => string,
  lastUrl: Signal<string>,
  replaceUrl: (url: string) => void,
) {
  let timer: number | undefined;
  let url: string;
  const stopEffect = effect(() => {
    url = buildCurrentUrl();
    timer ??= window.setTimeout(() => {
      timer = undefined;
      if (url === lastUrl.value) return;
      lastUrl.value = url;
      replaceUrl(url);
    }, URL_THROTTLE_MS);
  });
  // A reload has already read the URL, which must stay equal to `lastUrl`.
  const cancelWrite = () => {
    clearTimeout(timer);
    timer = undefined;
  };
  addEventListener("beforeunload", cancelWrite);
  return () => {
    stopEffect();
    cancelWrite();
    removeEventListener("beforeunload", cancelWrite);
  };
}
