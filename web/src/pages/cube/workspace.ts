import { computed, effect, type Signal, signal, untracked } from "@preact/signals";
import { type ApiError, callApi } from "../../api/client.ts";
import { settings } from "../../features/settings/settings.ts";
import type { ColourScheme } from "../../puzzle/colours.ts";
import { type AlgorithmText, parseAlgorithm } from "../../puzzle/model/algorithm.ts";
import { Editor } from "../../puzzle/model/editor.ts";
import { Painting, type PaintingDraft, UNPAINTED } from "../../puzzle/model/painting.ts";
import { getPuzzleQuery, loadPuzzle, type PuzzleKey } from "../../puzzle/model/puzzle.ts";
import { Simulation } from "../../puzzle/model/simulation.ts";
import { getDraft } from "../../ui/drafts.ts";
import { buildUrl } from "../../ui/router.ts";
import { showErrorToast } from "../../ui/toasts.tsx";

const TABS = ["turn", "algorithm", "paint", "solve", "teach", "search"] as const;
export type Tab = (typeof TABS)[number];

export const MAX_URL_LENGTH = 30_000; // the server reads at most 64 kB of request headers

/** The query parameters of `/cube`. */
type UrlFields = Partial<
  Record<"size" | "puzzle" | "setup" | "alg" | "at" | "cube" | "tab" | "from" | "paint", string>
>;

/** The stored state of one puzzle. It is more recent than `url`, and has no length limit. */
interface Snapshot {
  url: string;
  fields: UrlFields;
  paintedColours?: ColourScheme;
}

/** The state of the Cube page for one puzzle. */
export interface Workspace {
  simulation: Simulation;
  editor: Editor;
  painting: Painting;
  tab: Signal<Tab>;
  /** The URL that was last opened or written. */
  url: Signal<string>;
  /** The start state of the guide that was open when the page was saved. */
  guideStarts: Partial<Record<Tab, string>>;
}

export const lastPuzzle = getDraft<PuzzleKey>("cube.size", 3);
const getSnapshot = (key: PuzzleKey) => getDraft<Snapshot | null>(`cube.${key}`, null);
const getDefaultTab = ({ setup, alg }: UrlFields): Tab => (setup || alg ? "algorithm" : "turn");

/**
 * Open the state in `query`. The stored snapshot is used instead if `query` has no content or is
 * the snapshot's own URL. Otherwise its cube goes to the undo history and its text to the archive.
 */
export async function loadWorkspace(key: PuzzleKey, query: UrlFields): Promise<Workspace> {
  const url = buildUrl("/cube", query);
  const snapshot = getSnapshot(key).peek();
  const hasContent = query.setup || query.alg || query.cube || query.paint;
  const isResumed = snapshot && (snapshot.url === url || !hasContent);
  const fields = isResumed ? { ...snapshot.fields } : query;
  if (query.tab && snapshot?.url !== url) fields.tab = query.tab;

  const puzzle = await loadPuzzle(key);
  const { id, solved, letters, palette } = puzzle.geometry;
  const colours = computed(() => palette ?? settings.value.colours);
  const text = { setup: fields.setup ?? "", alg: fields.alg ?? "" };
  const [parsed, cube] = await Promise.all([
    parseAlgorithm(puzzle, text),
    fields.cube && parseCube(fields.cube, id),
  ]);
  const transientError = Object.values(parsed.errors).find((error) => !error.isPermanent);
  if (transientError) throw transientError;

  const { playback, start = solved } = parsed;
  const index = playback?.states[Number(fields.at)] ? Number(fields.at) : 0;
  const facelets = cube || (playback?.states[index] ?? start);
  const state = playback?.states[index] === facelets ? { facelets, playback, index } : { facelets };
  const { cube: storedCube = facelets, setup = "", alg = "" } = snapshot?.fields ?? {};
  const { paintedColours } = snapshot ?? {};
  const simulation = new Simulation(puzzle, { facelets: storedCube, paintedColours });
  if (storedCube === facelets) simulation.annotate(state);
  else simulation.setState(state);

  const archive = getDraft<AlgorithmText[]>(`cube.${key}.archive`, []);
  const editor = new Editor(simulation, parsed, archive);
  editor.archiveText({ setup, alg }, text);

  const draft = getDraft<PaintingDraft | null>(`cube.${key}.painting`, null);
  const painting = new Painting(simulation, colours, draft);
  const paintPattern = new RegExp(`^[${letters}${UNPAINTED}]{${solved.length}}$`);
  if (!isResumed && fields.paint && paintPattern.test(fields.paint)) {
    draft.value = { facelets: fields.paint, colours: colours.value, supersedes: facelets };
  }

  const tab = TABS.find((name) => name === fields.tab) ?? getDefaultTab(text);
  const guideStarts = { [tab]: fields.from };
  return { simulation, editor, painting, tab: signal(tab), url: signal(url), guideStarts };
}

/** Return the facelets of `cube`. An invalid cube is reported, and the page opens without it. */
const parseCube = (cube: string, puzzle: string) =>
  callApi("POST /api/cube/state", { body: { cube, puzzle } }).then(
    ({ facelets }) => facelets,
    (error: ApiError) => {
      if (!error.isPermanent) throw error;
      showErrorToast(error);
    },
  );

/** Store every change, and keep a painted cube's colours. Return a function that stops both. */
export function observeWorkspace(workspace: Workspace) {
  const { simulation, painting, url } = workspace;
  const { key } = simulation.puzzle;
  lastPuzzle.value = key;
  const snapshot = untracked(() => getSnapshot(key));
  return effect(() => {
    painting.convertSimulation();
    const { paintedColours } = simulation.latest.value;
    snapshot.value = { url: url.value, fields: getFields(workspace), paintedColours };
  });
}

function getFields({ simulation, editor, painting, tab, guideStarts }: Workspace) {
  const latest = simulation.latest.value;
  const { playback } = editor.parsed.value;
  const isAtIndex =
    latest.playback === playback && playback?.states[latest.index] === latest.facelets;
  const index = isAtIndex ? latest.index : (playback?.states.indexOf(latest.facelets) ?? -1);
  const isGuided = tab.value === "solve" || tab.value === "teach";
  const guideStart = isGuided ? (latest.playback?.start ?? guideStarts[tab.value]) : undefined;
  return {
    ...getPuzzleQuery(simulation.puzzle.key),
    tab: tab.value,
    from: guideStart === latest.facelets ? undefined : guideStart,
    paint: painting.isPending.value ? painting.facelets.value : undefined,
    ...editor.text.value,
    at: index < 0 ? undefined : String(index),
    cube: latest.facelets,
  } satisfies UrlFields;
}

/** Return the shortest URL that opens the current state. Text that does not fit is omitted. */
export function buildWorkspaceUrl(workspace: Workspace) {
  const fields = getFields(workspace);
  const url = buildUrl("/cube", {
    ...fields,
    tab: fields.tab === getDefaultTab(fields) ? null : fields.tab,
    at: fields.at === "0" ? null : fields.at,
    cube: fields.at ? null : fields.cube,
  });
  if (url.length <= MAX_URL_LENGTH) return url;
  return buildUrl("/cube", { ...fields, setup: null, alg: null, at: null });
}
