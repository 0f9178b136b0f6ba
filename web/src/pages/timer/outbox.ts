// The page's outbox: its storage, its requests, and its synchronisation with other tabs.

import { callApi } from "../../api/client.ts";
import { findEvent, getSessionName } from "../../features/sessions/sync.ts";
import { settings } from "../../features/settings/settings.ts";
import { t } from "../../i18n/index.ts";
import { formatResult } from "../../timing/formatResult.ts";
import { Outbox, type PendingSolve } from "../../timing/outbox.ts";
import { isSolution, parseResult } from "../../timing/parseResult.ts";
import { cacheSummary, loadSummary, recordNotices } from "../../timing/summary.ts";
import { showToast } from "../../ui/toasts.tsx";
import { checkSolution } from "./inputs/typing.ts";

const UPLOAD_TIMEOUT_MS = 20_000;

/** The server's undo number for each deletion that the outbox uploaded, by solve id. */
const deletionUndoNumbers = new Map<string, number>();

export const outbox = new Outbox(getStorage(), uploadSolve);

export const formatPendingSolve = ({ solve, changes, typed }: PendingSolve) =>
  formatResult({ ...solve, ...changes, typed }, settings.value.precision);

/** Update the current version of `entry`. If it has been uploaded, it is uploaded again. */
export const updatePendingSolve = (entry: PendingSolve, fields: Partial<PendingSolve>) =>
  outbox.saveEntry({ ...(outbox.getEntry(entry.id) ?? entry), ...fields });

function getStorage() {
  try {
    return localStorage;
  } catch {
    return undefined; // blocked by the browser's privacy settings
  }
}

async function uploadSolve(entry: PendingSolve) {
  const { id, solve, changes, deleted } = entry;
  const path = { id };
  const signal = AbortSignal.timeout(UPLOAD_TIMEOUT_MS);
  const undo = deletionUndoNumbers.get(id);
  if (undo !== undefined && !deleted) {
    await callApi("POST /api/undo", { body: { undo }, signal });
    deletionUndoNumbers.delete(id);
  }
  const body = { ...solve, ...(await resolveTypedText(entry, signal)) };
  const response = await callApi("PUT /api/solves/{id}", { path, body, signal });
  if (response.solve && changes) {
    await callApi("PATCH /api/solves/{id}", { path, body: changes, signal });
  }
  if (response.solve && deleted) {
    const deletion = await callApi("POST /api/solves/delete", { body: { ids: [id] }, signal });
    deletionUndoNumbers.set(id, deletion.undo);
  }
  const { session } = response.summary;
  if (session.id !== solve.session) {
    showToast(t("A waiting solve went to the session {name}", { name: getSessionName(session) }));
  }
  if (changes || deleted) return loadSummary(session.id);
  cacheSummary(response.summary);
  recordNotices.value = { solveId: id, texts: response.notices };
}

function resolveTypedText({ typed, solve }: PendingSolve, signal: AbortSignal) {
  if (!typed) return undefined;
  const kind = findEvent(solve.event)?.result ?? "time";
  if (isSolution(typed, kind)) return checkSolution(typed, solve.scramble ?? "", signal);
  return parseResult(typed, kind);
}

addEventListener("storage", async ({ newValue }) => {
  // Another tab may have uploaded a solve: load it as stored before it leaves the pending list.
  const entries = newValue === null ? outbox.entries.value : [];
  const sessionIds = new Set(entries.map(({ solve }) => solve.session));
  await Promise.allSettled([...sessionIds].map(loadSummary));
  outbox.reloadEntries();
});
addEventListener("beforeunload", (event) => outbox.unpersisted.size && event.preventDefault());
