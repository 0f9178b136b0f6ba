import { signal } from "@preact/signals";
import { streamApi } from "../../api/client.ts";
import type { SearchEvent, SearchRequest } from "../../api/types.ts";
import { capitalizeSentence } from "../../i18n/index.ts";

const RESULT_LIMIT = 200;
const TIME_LIMIT_SECONDS = 120;

export interface SearchRun {
  request: SearchRequest;
  results: SearchEvent[];
  /** The length that is being searched, or was last. */
  depth: number;
  status: "running" | "stopped" | "complete" | "limit" | "timeout" | "error";
  error?: string;
}

/** The latest search. It outlives its panel, so that a result can be played and left. */
export const latestRun = signal<SearchRun>();
let controller: AbortController | undefined;

export async function startSearch(request: SearchRequest) {
  stopSearch();
  controller = new AbortController();
  const { signal } = controller;
  let run: SearchRun = { request, results: [], depth: 0, status: "running" };
  const updateRun = (changes: Partial<SearchRun>) => {
    run = { ...run, ...changes };
    if (!signal.aborted) latestRun.value = run;
  };
  updateRun({});
  try {
    const body = { ...request, count: RESULT_LIMIT, seconds: TIME_LIMIT_SECONDS };
    for await (const event of streamApi("POST /api/search", { body, signal })) {
      if (event.type === "depth") updateRun({ depth: event.length ?? 0 });
      else if (event.type === "algorithm") updateRun({ results: [...run.results, event] });
      else
        updateRun({
          status: event.type,
          error: event.error ? capitalizeSentence(event.error) : undefined,
        });
    }
    if (run.status === "running") updateRun({ status: "stopped" });
  } catch (error) {
    updateRun({ status: "error", error: (error as Error).message });
  }
}

/** Close the stream, which cancels the server's job. The results so far remain. */
export function stopSearch() {
  controller?.abort();
  const run = latestRun.peek();
  if (run?.status === "running") latestRun.value = { ...run, status: "stopped" };
}
