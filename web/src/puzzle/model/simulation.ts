import { batch, computed, type Signal, signal } from "@preact/signals";
import type { ColourScheme } from "../colours.ts";
import { type Animation, AnimationQueue } from "./animationQueue.ts";
import type { Playback, PlaybackPosition } from "./playback.ts";
import { type Puzzle, type PuzzleMove, scaleTurn, type Turn } from "./puzzle.ts";

/** An immutable node of the undo history. */
export interface HistoryEntry extends PlaybackPosition {
  previous?: HistoryEntry;
  /** The move from `previous`. Without one the state was assigned, perhaps from `scramble`. */
  move?: PuzzleMove;
  scramble?: string;
  /** The playback that `index` refers to. Manual moves may have left it. */
  playback?: Playback;
  /** The scheme in which `facelets` has the colours of a real puzzle, if it was painted. */
  paintedColours?: ColourScheme;
}

type State = Omit<HistoryEntry, "previous" | "move" | "index"> & { index?: number };

/** The playback rate when several moves are played backwards. */
const REWIND_RATE = 3;

/**
 * The state and undo history of the puzzle on the page. Every command applies at once to `latest`;
 * `displayed` follows as the queued animations finish.
 */
export class Simulation {
  readonly puzzle: Puzzle;
  readonly queue = new AnimationQueue<HistoryEntry>();
  readonly latest: Signal<HistoryEntry>;
  readonly displayed = computed(() => this.queue.current.value?.start ?? this.latest.value);
  /** Undone entries; the last is the next to redo. */
  readonly redoStack = signal<HistoryEntry[]>([]);
  private readonly draggedTurn = signal<Turn>();
  /** The animated or dragged turn, relative to `displayed`. */
  readonly partialTurn = computed(() => this.queue.partialTurn.value ?? this.draggedTurn.value);

  constructor(puzzle: Puzzle, state: State = { facelets: puzzle.geometry.solved }) {
    this.puzzle = puzzle;
    this.latest = signal({ index: 0, ...state });
  }

  /** Whether the last move left a playback, and a new one of the same kind replaced it. */
  get hasDeviated() {
    const { previous, move, playback, index } = this.latest.value;
    const abandoned = previous?.playback;
    return !!move && index === 0 && abandoned !== playback && abandoned?.kind === playback?.kind;
  }

  /** Return the last assigned state and the moves made since. */
  getMoveLog() {
    const moves: PuzzleMove[] = [];
    let origin = this.latest.value;
    for (; origin.move && origin.previous; origin = origin.previous) moves.push(origin.move);
    const scramble = origin.facelets === this.puzzle.geometry.solved ? "" : origin.scramble;
    return { start: origin.facelets, scramble, moves: moves.reverse() };
  }

  /** Make a manual move. If the result lies on the playback, the playback index follows it. */
  applyMove(move: PuzzleMove, releaseAmount?: number) {
    const start = this.latest.value;
    const entry = this.createEntry(start, move, start.index);
    const { playback, facelets } = entry;
    const neighbours = [start.index + 1, start.index, start.index - 1];
    const index =
      neighbours.find((index) => playback?.states[index] === facelets) ??
      neighbours.find((index) => playback?.contains({ index, facelets })) ??
      start.index;
    this.commit({ ...entry, index }, [{ turn: move, start, releaseAmount }]);
  }

  /** Animate the playback, forwards or backwards, until `targetIndex` moves are complete. */
  playTo(targetIndex: number, rate = 1) {
    let entry = this.latest.value;
    const { playback } = entry;
    const animations: Animation<HistoryEntry>[] = [];
    while (playback) {
      const { index } = entry;
      let move = playback.getNextMove(entry);
      let nextIndex = index + 1;
      if (targetIndex <= index) {
        const isHalfComplete = entry.facelets !== playback.states[index];
        nextIndex = isHalfComplete ? index : index - 1;
        if (!isHalfComplete) move = targetIndex < index ? playback.moves[nextIndex] : undefined;
        move &&= this.puzzle.invertMove(move);
      }
      if (!move) break;
      const playbackRate = targetIndex < index - 1 ? REWIND_RATE : rate;
      animations.push({ turn: move, start: entry, playbackRate });
      entry = this.createEntry(entry, move, nextIndex);
    }
    if (animations.length > 0) this.commit(entry, animations);
  }

  /** Stop playback after the move in progress. */
  pause() {
    batch(() => {
      this.latest.value = this.queue.pause() ?? this.latest.value;
    });
  }

  /** Assign the state without animation. With `amend`, it replaces the latest history entry. */
  setState(state: State, { amend = false } = {}) {
    const latest = this.latest.value;
    const entry = { index: 0, ...state, previous: amend ? latest.previous : latest };
    this.commit(entry, undefined, amend ? this.redoStack.value : []);
  }

  /** Jump to `index` in `playback`. Consecutive jumps form one undo step. */
  seek(playback: Playback, index: number) {
    const { move, playback: current, paintedColours } = this.latest.value;
    const facelets = playback.states[index] ?? playback.start;
    const isSamePuzzle = current?.start === playback.start;
    this.setState(
      { facelets, playback, index, paintedColours: isSamePuzzle ? paintedColours : undefined },
      { amend: !move && current?.kind === playback.kind },
    );
  }

  /** Change fields of the latest entry, without a new undo step or skipping animations. */
  annotate(changes: Partial<Pick<HistoryEntry, "playback" | "index" | "paintedColours">>) {
    this.latest.value = { ...this.latest.value, ...changes };
  }

  undo() {
    const start = this.latest.value;
    if (!start.previous) return;
    const animations = start.move && [{ turn: scaleTurn(start.move, -1), start }];
    this.commit(start.previous, animations, [...this.redoStack.value, start]);
  }

  redo() {
    const start = this.latest.value;
    const entry = this.redoStack.value.at(-1);
    if (!entry) return;
    const animations = entry.move && [{ turn: entry.move, start }];
    this.commit({ ...entry, previous: start }, animations, this.redoStack.value.slice(0, -1));
  }

  /** Begin to drag a layer. The queue is skipped, so that the drag applies to `latest`. */
  startDrag(turn: Turn) {
    batch(() => {
      this.queue.clear();
      this.draggedTurn.value = turn;
    });
  }

  updateDrag(turn: Turn) {
    if (this.draggedTurn.value) this.draggedTurn.value = turn;
  }

  /** Snap the dragged layer to `turn`, unless another command has cancelled the drag. */
  endDrag(turn: Turn) {
    const releaseAmount = this.draggedTurn.value?.amount;
    if (releaseAmount === undefined) return;
    const move = this.puzzle.findMove(turn);
    if (move) return this.applyMove(move, releaseAmount);
    const start = this.latest.value;
    this.commit(start, [{ turn: scaleTurn(turn, 0), start, releaseAmount }], this.redoStack.value);
  }

  private createEntry(previous: HistoryEntry, move: PuzzleMove, index: number): HistoryEntry {
    const { playback, paintedColours } = previous;
    const facelets = this.puzzle.applyTurn(previous.facelets, move);
    return { previous, move, facelets, playback, index, paintedColours };
  }

  /** Make `entry` the latest. Without `animations` it is displayed at once. */
  private commit(
    entry: HistoryEntry,
    animations?: Animation<HistoryEntry>[],
    redoStack: HistoryEntry[] = [],
  ) {
    batch(() => {
      this.latest.value = entry;
      this.redoStack.value = redoStack;
      this.draggedTurn.value = undefined;
      if (animations) this.queue.enqueue(animations);
      else this.queue.clear();
    });
  }
}
