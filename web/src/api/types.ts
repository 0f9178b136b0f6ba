// Generated from the OpenAPI description. To update: python web/api_types.py

export interface AlgInput {
  alg: string;
  size?: number;
  puzzle?: string | null;
}

export interface Algorithm {
  moves: string;
  own: boolean;
}

export interface Average {
  label: string;
  value: number | null;
  text: string;
  written: string;
  report: string;
  solves: SolveView[];
}

export interface ButtonGroup {
  kind: ButtonKind;
  columns: string[][];
}

export type ButtonKind = "faces" | "slices" | "rotations" | "wide" | "inner" | "corners" | "tips";

export interface CaseAlgorithm {
  case: string;
  moves: string;
}

export interface CaseLoss {
  case: string;
  algorithm_set: string;
  count: number;
  mean_ms: number;
  median_ms: number;
  lost_ms: number;
  cause: Cause;
}

export interface CasePicture {
  svg: string;
  facelets: string;
}

export interface CaseSolution {
  case: string;
  label: string;
  moves: string;
}

export interface CaseState {
  cube: string;
}

export interface CaseTimes {
  case: string;
  count: number;
  dnf: number;
  mean: FormattedResult;
  best: FormattedResult;
}

export interface CaseView {
  id: string;
  label: string;
  group: string;
  subgroup: string | null;
  algorithms: Algorithm[];
}

export type Cause = "looks" | "recognition" | "execution";

export interface ChangedSession {
  id: string;
  name: string;
  event: string;
  kind: "time" | "moves" | "multi";
  count: number;
  undo: Undo | null;
}

export interface ChangedSolve {
  ms: number;
  penalty_ms: number;
  dnf: boolean;
  scramble: string;
  comment: string;
  started_at: number | null;
  splits: number[];
  case: string | null;
  moves: number | null;
  solved: number | null;
  attempted: number | null;
  replay: MoveRecord | null;
  id: string;
  session: string;
  number: number;
  ranked: boolean;
  text: string;
  detail: string;
  phases: string[];
  ao5: string;
  ao12: string;
  undo: Undo | null;
}

export interface CountedSolution {
  moves: number;
}

export interface CrossesRequest {
  cube: string;
  colours?: string;
}

export interface CubeState {
  facelets: string;
}

export type DateOrder = "day-first" | "month-first" | "year-first";

export interface DetectedImage {
  name: string;
  faces: ScannedFace[];
  named_face: string | null;
  preview: string | null;
}

export interface ErrorResponse {
  error: string;
  code: string;
  params: Record<string, unknown>;
  span?: [number, number] | null;
  stickers?: number[] | null;
  needs?: ImportOption | null;
}

export interface Event {
  id: string;
  name: string;
  label: string;
  size: number | null;
  scrambler: "random-state" | "random-move";
  length: number | null;
  round: "ao5" | "mo3" | "bo3" | "bo5";
  result: "time" | "moves" | "multi";
  inspection: boolean;
  blind: boolean;
  training: boolean;
  cases: string | null;
  goal: string | null;
  note: string;
}

export interface ExistingScramble {
  event?: string;
  colours?: string;
  scramble: string;
}

export interface FilmRequest {
  width?: number;
  height?: number;
  fps?: number;
  speed?: number;
  rest?: number;
  azimuth?: number;
  elevation?: number;
  orbit?: number;
  background?: string;
  colours?: string;
  captions?: boolean;
  mask?: string | null;
  alg?: string | null;
  setup?: string;
  size?: number | null;
  reverse?: boolean;
  seed?: string | null;
  moves?: number | null;
  format?: "mp4" | "webm" | "gif" | "png";
}

export type FilmState = "running" | "done" | "failed";

export interface FilmStatus {
  id: string;
  state: FilmState;
  fraction: number;
  error: string | null;
}

export interface FormattedResult {
  value: number | null;
  text: string;
}

export interface Histogram {
  bins: HistogramBin[];
  unit: "s" | "moves" | "points";
}

export interface HistogramBin {
  low: number;
  high: number;
  count: number;
  text: string;
}

export interface ImportConflict {
  session: string;
  field: MergedField;
  solve: string;
  started_at: number | null;
  local: string;
  imported: string;
}

export type ImportOption = "dates" | "encoding";

export interface ImportReport {
  format: string;
  added: number;
  updated: number;
  known: number;
  conflict_count: number;
  added_algorithms: number;
  sessions: ImportedSession[];
  conflicts: ImportConflict[];
  ignored_fields: string[];
  warnings: string[];
  lacks_event: boolean;
  undo: number | null;
}

export interface ImportedSession {
  index: number;
  id: string | null;
  name: string;
  event: string;
  added: number;
  updated: number;
  known: number;
  new: boolean;
  deleted: boolean;
  selected: boolean;
}

export interface KeyBinding {
  moves: string[];
  hand: "left" | "right" | null;
}

export interface KeyLayouts {
  letters: Record<string, KeyBinding>;
  cstimer: Record<string, KeyBinding>;
}

export interface LastLayerCase {
  id: string;
  kind: string;
  name: string;
  group: string;
  algorithm: string;
  facelets: string;
}

export interface Lesson {
  solution: string;
  length: number;
  cross: string;
  stages: LessonStage[];
  steps: LessonStep[];
}

export interface LessonRequest {
  cube: string;
  colours?: string;
  method?: "beginner" | "cfop";
  cross?: string | null;
}

export interface LessonStage {
  name: string;
  goal: string;
}

export interface LessonStep {
  stage: string;
  title: string;
  hold: string;
  advice: string[];
  moves: string;
  length: number;
  algorithm: StepAlgorithm | null;
  facelets: string;
  highlight: number[];
  dim: number[];
}

export interface LinkContent {
  size: number;
  setup: string;
  alg: string;
}

export interface LinkInput {
  link: string;
}

export interface MergeTarget {
  into: string;
}

export type MergedField = "result" | "comment";

export type Method = "cfop" | "roux";

export interface MethodSummary {
  method: Method;
  solve_count: number;
  stages: StageSummary[];
  cases: CaseLoss[];
  practice: Practice[];
}

export interface MoveFamily {
  axis: number;
  layers: number[];
  moves: [string, string, number][];
}

export interface MoveRecord {
  moves: string;
  puzzle?: string | null;
  move_count?: number | null;
  device?: string | null;
  original?: string | null;
}

export interface NetGeometry {
  letters: string;
  palette: string[] | null;
  fills: string[] | null;
  view_box: string;
  body: string;
  stickers: string[];
}

export interface NewSession {
  id?: string | null;
  name: string;
  event?: string;
}

export interface NewSolve {
  ms: number;
  penalty_ms?: number;
  dnf?: boolean;
  scramble?: string;
  comment?: string;
  started_at?: number | null;
  splits?: number[];
  case?: string | null;
  moves?: number | null;
  solved?: number | null;
  attempted?: number | null;
  replay?: MoveRecord | null;
  session: string;
  event?: string;
}

export interface OrientationReference {
  kind: "centres" | "corner" | "top-vertex" | "front-vertex";
  stickers: [number, number];
}

export interface ParsedMove {
  name: string;
  description: string;
  axis: number;
  layers: number[];
  amount: number;
  span: [number, number];
}

export interface Pause {
  start_ms: number;
  end_ms: number;
}

export interface PhaseNames {
  names: string[];
}

export interface PhaseSummary {
  mean_ms: number;
  window: number;
  change_ms: number | null;
  series: number[];
  name: string | null;
  label: string;
}

export interface PlaybackFrame {
  facelets: string;
  span: [number, number];
}

export interface PlaybackInput {
  puzzle: string;
  start: string;
  alg: string;
}

export type Point = [number, number, number];

export interface Practice {
  algorithm_set: string;
  cause: Cause;
  cases: string[];
  lost_ms: number;
}

export interface PracticeDay {
  date: string;
  solves: number;
  ms: number;
}

export interface PracticeTotal {
  solves: number;
  ms: number;
  text: string;
}

export interface PurgeCounts {
  solves: number;
  sessions: number;
}

export interface PurgeRequest {
}

export interface PuzzleAxis {
  vector: Point;
  order: number;
  cuts: number[];
  permutations: [number, number][][];
}

export interface PuzzleFace {
  letter: string;
  name: string;
  normal: Point;
  up: Point;
  anchor: string;
  is_anchor_above: boolean;
  stickers: number[];
  centre: number | null;
}

export interface PuzzleGeometry {
  id: string;
  size: number | null;
  letters: string;
  palette: string[] | null;
  colour_names: string[] | null;
  solved: string;
  orientations: string[];
  reference: OrientationReference;
  viewpoint: [number, number];
  shapes: Point[][];
  pieces: [number, Point][];
  stickers: [number, number][];
  faces: PuzzleFace[];
  axes: PuzzleAxis[];
  families: MoveFamily[];
  buttons: ButtonGroup[];
  key_layouts: KeyLayouts;
}

export interface PuzzleInput {
  cube: string;
  size?: number;
  colours?: string;
  puzzle?: string | null;
}

export interface ReconstructionLine {
  label: string;
  moves: string;
}

export interface RecordEntry {
  value: number | null;
  text: string;
  session: string;
  end: number;
  solve: string;
  started_at: number | null;
}

export interface RecordList {
  label: string;
  size: number;
  entries: RecordEntry[];
}

export interface Records {
  top: RecordList[];
  progress: RecordList[];
}

export interface Replay {
  analysis: SolveAnalysis;
  lines: ReconstructionLine[];
  inspection: string;
  moves: string;
  times: number[];
  reconstruction: string;
}

export interface Revision {
  revision: number;
}

export interface RoundResult {
  label: string;
  value: number | null;
  text: string;
}

export interface RunningTask {
  label: string;
  fraction: number | null;
}

export interface ScanInput {
  images: ScannedImage[];
  colours?: string;
}

export interface ScannedCube {
  size: number;
  facelets: string;
  uncertain_facelets: number[];
  image_indices: number[];
  warning: string | null;
}

export interface ScannedFace {
  size: number;
  score: number;
  corners: [number, number][];
  samples: [number, number, number][];
}

export interface ScannedImage {
  name: string;
  faces: ScannedFace[];
}

export interface Scramble {
  scramble: string;
  facelets: string;
  colours: string[];
  event: string;
  puzzle: string;
  size: number | null;
  case: string | null;
  provisional: boolean;
  cubes: ScrambledCube[];
}

export interface ScrambledCube {
  scramble: string;
  facelets: string;
  colours: string[];
}

export interface SearchEvent {
  type: "depth" | "algorithm" | "complete" | "limit" | "timeout" | "error";
  length: number | null;
  algorithm: string | null;
  cost: number | null;
  error: string | null;
  code: string | null;
}

export interface SearchRequest {
  cube: string;
  size?: number;
  colours?: string;
  puzzle?: string | null;
  generators?: string | null;
  goal?: string;
  metric?: "htm" | "qtm" | "stm";
  auf?: boolean;
  inverse?: boolean;
  max_moves?: number | null;
  extra_moves?: number | null;
  rank?: "length" | "fingertricks";
  count?: number;
  seconds?: number;
}

export interface Series {
  count: number;
  numbers: number[];
  lines: SeriesLine[];
  unit: "s" | "moves" | "points";
}

export interface SeriesLine {
  label: string;
  values: (number | null)[];
}

export interface Session {
  id: string;
  name: string;
  event: string;
  kind: "time" | "moves" | "multi";
  count: number;
}

export interface SessionAnalysis {
  session: string;
  name: string;
  methods: MethodSummary[];
  unrecognized_count: number;
  phases: PhaseSummary[];
  phase_solve_count: number;
}

export interface SessionChange {
  name?: string | null;
  event?: string | null;
}

export interface Settings {
  theme?: "system" | "light" | "dark";
  colours?: string[];
  precision?: 2 | 3;
  session?: string | null;
  event_sessions?: Record<string, string>;
  entry?: "clock" | "typed";
  hold_ms?: number;
  inspection?: boolean;
  inspection_calls?: "voice" | "beep" | "silent";
  running_clock?: "full" | "tenths" | "seconds" | "hidden";
  phases?: number;
  scramble_kind?: "state" | "moves";
  scramble_length?: number;
  scramble_in_quarter_turns?: boolean;
  cross_length?: number;
  cases?: Record<string, string[]>;
  adaptive_training?: boolean;
  show_net?: boolean;
  multi_blind_cubes?: number;
  key_layout?: "letters" | "cstimer";
  key_bindings?: Record<string, string>;
  turn_speed?: number;
}

export interface ShortSolution {
  solution: string;
  length: number;
}

export interface ShortestCross {
  colour: string;
  colour_label: string;
  rotation: string;
  moves: string;
  length: number;
}

export interface SolveAnalysis {
  method: Method | null;
  stages: Stage[];
  is_solved: boolean;
  bottom_face: string | null;
  cross_pair_count: number;
  turn_count: number;
  tps: number | null;
}

export interface SolveChange {
  penalty_ms?: number | null;
  dnf?: boolean | null;
  comment?: string | null;
  moves?: number | null;
  solved?: number | null;
  attempted?: number | null;
}

export interface SolveIds {
  ids: string[];
}

export interface SolveMove {
  ids: string[];
  session: string;
}

export interface SolvePage {
  total: number;
  solves: SolveView[];
}

export interface SolveView {
  ms: number;
  penalty_ms: number;
  dnf: boolean;
  scramble: string;
  comment: string;
  started_at: number | null;
  splits: number[];
  case: string | null;
  moves: number | null;
  solved: number | null;
  attempted: number | null;
  replay: MoveRecord | null;
  id: string;
  session: string;
  number: number;
  ranked: boolean;
  text: string;
  detail: string;
  phases: string[];
  ao5: string;
  ao12: string;
}

export interface Stage {
  name: string;
  start_ms: number;
  end_ms: number;
  recognition_ms: number;
  execution_ms: number;
  turn_count: number;
  tps: number | null;
  case: string | null;
  is_skipped: boolean;
  look_count: number;
  pauses: Pause[];
}

export interface StageSummary {
  mean_ms: number;
  window: number;
  change_ms: number | null;
  series: number[];
  name: string;
  label: string;
  recognition_ms: number;
  execution_ms: number;
  turn_count: number;
  tps: number | null;
  skip_rate: number;
  two_look_rate: number;
}

export interface StepAlgorithm {
  name: string;
  moves: string;
  start: number;
}

export interface StoreSolveResponse {
  solve: SolveView | null;
  summary: Summary;
  notices: string[];
}

export interface Summary {
  session: Session;
  count: number;
  dnf: number;
  mean: FormattedResult;
  bpa: FormattedResult;
  wpa: FormattedResult;
  round: RoundResult;
  rows: SummaryRow[];
  recent: SolveView[];
  revision: number;
}

export interface SummaryRow {
  label: string;
  size: number;
  current: FormattedResult;
  best: FormattedResult;
  best_end: number | null;
}

export interface Totals {
  all: PracticeTotal;
  today: PracticeTotal;
  week: PracticeTotal;
  month: PracticeTotal;
  active_days: number;
  busiest: PracticeDay | null;
  undated: number;
  days: PracticeDay[];
}

export interface TypedEntry {
  text: string;
  event?: string;
}

export interface TypedResult {
  ms: number;
  penalty_ms: number;
  dnf: boolean;
  comment: string;
  moves: number | null;
  solved: number | null;
  attempted: number | null;
  text: string;
}

export interface Undo {
  undo: number;
  text: string;
  warning: string | null;
}

export interface UndoRequest {
  undo?: number | null;
}

export type View = "net" | "3d" | "top";

export interface WrittenSolution {
  scramble: string;
  solution: string;
}

export interface Routes {
  "POST /api/algorithms": {
    request: { body: CaseAlgorithm };
    response: CaseAlgorithm;
  };
  "DELETE /api/algorithms": {
    request: { query: { case: string; moves: string } };
    response: unknown;
  };
  "GET /api/algorithms/{id}": {
    request: { path: { id: string } };
    response: CaseView[];
  };
  "GET /api/algorithms/{id}/pictures": {
    request: { path: { id: string }; query?: { colours?: string } };
    response: Record<string, CasePicture>;
  };
  "GET /api/algorithms/{id}/sheet": {
    request: { path: { id: string }; query?: { cases?: string; colours?: string } };
    response: Blob;
  };
  "POST /api/algorithms/{id}/solution": {
    request: { path: { id: string }; body: CaseState };
    response: CaseSolution[];
  };
  "GET /api/cases": {
    request: { query?: { colours?: string } };
    response: LastLayerCase[];
  };
  "GET /api/colours": {
    request: object;
    response: Record<string, string[]>;
  };
  "POST /api/crosses": {
    request: { body: CrossesRequest };
    response: ShortestCross[];
  };
  "GET /api/cube/colour-names": {
    request: { query?: { colours?: string } };
    response: string[];
  };
  "POST /api/cube/frames": {
    request: { body: PlaybackInput };
    response: PlaybackFrame[];
  };
  "POST /api/cube/link": {
    request: { body: LinkInput };
    response: LinkContent;
  };
  "POST /api/cube/state": {
    request: { body: PuzzleInput };
    response: CubeState;
  };
  "POST /api/cube/turns": {
    request: { body: AlgInput };
    response: ParsedMove[];
  };
  "GET /api/diagram": {
    request: { query?: { cube?: string; puzzle?: string | null; view?: View; size?: number | null; colours?: string; mask?: string | null; case?: boolean; arrows?: boolean; azimuth?: number; elevation?: number; width?: number | null } };
    response: Blob;
  };
  "GET /api/events": {
    request: object;
    response: Event[];
  };
  "GET /api/export": {
    request: { query?: { format?: "cubewright" | "cstimer" | "csv"; session?: string | null; zone?: string | null } };
    response: Blob;
  };
  "POST /api/fewest-moves": {
    request: { body: WrittenSolution };
    response: CountedSolution;
  };
  "POST /api/films": {
    request: { body: FilmRequest };
    response: FilmStatus;
  };
  "GET /api/films/{id}": {
    request: { path: { id: string } };
    response: FilmStatus;
  };
  "DELETE /api/films/{id}": {
    request: { path: { id: string } };
    response: unknown;
  };
  "GET /api/films/{id}/file": {
    request: { path: { id: string } };
    response: Blob;
  };
  "GET /api/geometry/{puzzle}": {
    request: { path: { puzzle: string } };
    response: PuzzleGeometry;
  };
  "GET /api/geometry/{puzzle}/net": {
    request: { path: { puzzle: string }; query?: { state?: string } };
    response: NetGeometry;
  };
  "POST /api/import": {
    request: { query?: { name?: string; preview?: boolean; sessions?: string | null; conflicts?: "keep" | "replace"; event?: string | null; zone?: string | null; dates?: DateOrder | null; encoding?: string | null }; body: Blob };
    response: ImportReport;
  };
  "POST /api/lesson": {
    request: { body: LessonRequest };
    response: Lesson;
  };
  "GET /api/progress": {
    request: object;
    response: RunningTask[];
  };
  "GET /api/redo": {
    request: object;
    response: Undo[];
  };
  "POST /api/redo": {
    request: { body: UndoRequest };
    response: Undo;
  };
  "GET /api/revision": {
    request: object;
    response: Revision;
  };
  "POST /api/scan": {
    request: { body: ScanInput };
    response: ScannedCube;
  };
  "POST /api/scan/face": {
    request: { query?: { name?: string; preview?: boolean; corners?: number[] | null; size?: number }; body: Blob };
    response: DetectedImage;
  };
  "GET /api/scramble": {
    request: { query?: { event?: string; colours?: string; moves?: number | null; quarter_turns?: number | null; cases?: string; cross?: number | null; cubes?: number; seed?: string | null } };
    response: Scramble;
  };
  "POST /api/scramble": {
    request: { body: ExistingScramble };
    response: Scramble;
  };
  "GET /api/scrambles": {
    request: { query?: { event?: string; colours?: string; moves?: number | null; quarter_turns?: number | null; cases?: string; cross?: number | null; cubes?: number; seed?: string | null; count?: number; adaptive?: boolean; provisional?: boolean } };
    response: Scramble[];
  };
  "POST /api/search": {
    request: { body: SearchRequest };
    response: SearchEvent;
  };
  "GET /api/sessions": {
    request: object;
    response: Session[];
  };
  "POST /api/sessions": {
    request: { body: NewSession };
    response: Session;
  };
  "PATCH /api/sessions/{id}": {
    request: { path: { id: string }; body: SessionChange };
    response: ChangedSession;
  };
  "DELETE /api/sessions/{id}": {
    request: { path: { id: string } };
    response: Undo;
  };
  "GET /api/sessions/{id}/analysis": {
    request: { path: { id: string } };
    response: SessionAnalysis | null;
  };
  "GET /api/sessions/{id}/average": {
    request: { path: { id: string }; query?: { size?: number; end?: number | null } };
    response: Average;
  };
  "GET /api/sessions/{id}/cases": {
    request: { path: { id: string } };
    response: CaseTimes[];
  };
  "GET /api/sessions/{id}/histogram": {
    request: { path: { id: string } };
    response: Histogram;
  };
  "POST /api/sessions/{id}/merge": {
    request: { path: { id: string }; body: MergeTarget };
    response: Undo;
  };
  "PUT /api/sessions/{id}/phases": {
    request: { path: { id: string }; body: PhaseNames };
    response: Undo | null;
  };
  "GET /api/sessions/{id}/records": {
    request: { path: { id: string }; query?: { whole_event?: boolean } };
    response: Records;
  };
  "GET /api/sessions/{id}/series": {
    request: { path: { id: string }; query?: { first?: number; last?: number | null; points?: number } };
    response: Series;
  };
  "GET /api/sessions/{id}/solves": {
    request: { path: { id: string }; query?: { offset?: number; limit?: number; search?: string } };
    response: SolvePage;
  };
  "GET /api/sessions/{id}/summary": {
    request: { path: { id: string } };
    response: Summary;
  };
  "GET /api/settings": {
    request: object;
    response: Settings;
  };
  "PATCH /api/settings": {
    request: { body: Settings };
    response: Settings;
  };
  "GET /api/sheet": {
    request: { query?: { event?: string[]; count?: number | null; extras?: number | null; cubes?: number | null; groups?: number; rounds?: number; title?: string; colours?: string; seed?: string | null; moves?: number | null; quarter_turns?: number | null; cases?: string; cross?: number | null } };
    response: Blob;
  };
  "POST /api/solve": {
    request: { body: PuzzleInput };
    response: ShortSolution;
  };
  "POST /api/solves/delete": {
    request: { body: SolveIds };
    response: Undo;
  };
  "POST /api/solves/move": {
    request: { body: SolveMove };
    response: Undo;
  };
  "POST /api/solves/purge": {
    request: { body: PurgeRequest };
    response: PurgeCounts;
  };
  "GET /api/solves/{id}": {
    request: { path: { id: string } };
    response: SolveView;
  };
  "PUT /api/solves/{id}": {
    request: { path: { id: string }; body: NewSolve };
    response: StoreSolveResponse;
  };
  "PATCH /api/solves/{id}": {
    request: { path: { id: string }; body: SolveChange };
    response: ChangedSolve;
  };
  "GET /api/solves/{id}/analysis": {
    request: { path: { id: string } };
    response: Replay;
  };
  "GET /api/solves/{id}/shortest": {
    request: { path: { id: string } };
    response: Record<string, string>;
  };
  "GET /api/totals": {
    request: { query?: { zone?: string | null; session?: string | null } };
    response: Totals;
  };
  "POST /api/typed": {
    request: { body: TypedEntry };
    response: TypedResult;
  };
  "GET /api/undo": {
    request: object;
    response: Undo[];
  };
  "POST /api/undo": {
    request: { body: UndoRequest };
    response: Undo;
  };
}
