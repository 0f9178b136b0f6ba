import type { Signal } from "@preact/signals";
import type { Puzzle } from "../../puzzle/model/puzzle.ts";
import type { DeviceEvent, TimedMove } from "../events.ts";
import { identifyFacelets, isValidState } from "./cubeStates.ts";
import { estimateClockRate } from "./moveTimes.ts";

/** After this long without a move the state is requested, which reveals a lost last packet. */
const IDLE_CHECK_MS = 1000;
const STATE_TIMEOUT_MS = 2000;
const MAX_SAMPLE_COUNT = 200;
/** A longer pause can overflow the device's clock, so earlier moves do not measure its rate. */
const MAX_PAUSE_MS = 60_000;

export type CubeEvent =
  | ({ type: "move" } & TimedMove)
  | { type: "gap" } // moves were lost, and the state is now the one that the cube reported
  | { type: "reset" }; // the user marked the cube as solved

interface Options {
  /** What the cube reports when it is in fact solved, or "" if it has not drifted. */
  solvedReport: Signal<string>;
  needsStateCheck?: boolean;
  requestState(): void;
}

/** Tracks a cube's state from its moves, and checks it against the states that it reports. */
export class SmartCube {
  readonly puzzle: Puzzle;
  private readonly options: Options;
  private readonly listeners = new Set<(event: CubeEvent) => void>();
  /** The state as the cube's firmware has it, without the correction of `markAsSolved`. */
  private reported: string;
  private recentMoves: TimedMove[] = [];
  private idleTimeoutId?: ReturnType<typeof setTimeout>;
  private resolveStateCheck?: (isConsistent: boolean) => void;

  constructor(puzzle: Puzzle, reported: string, options: Options) {
    this.puzzle = puzzle;
    this.reported = reported;
    this.options = options;
    // Another app has reset the cube.
    if (reported === puzzle.geometry.solved) options.solvedReport.value = "";
  }

  get facelets() {
    const { puzzle, reported } = this;
    const solvedReport = this.options.solvedReport.peek();
    if (!solvedReport) return reported;
    const homeNames = identifyFacelets(puzzle, solvedReport);
    return identifyFacelets(puzzle, reported)
      .map((name) => puzzle.geometry.solved[homeNames.indexOf(name)])
      .join("");
  }

  /** The host's milliseconds per millisecond of the cube's clock. */
  get clockRate() {
    return estimateClockRate(this.recentMoves);
  }

  addListener(listener: (event: CubeEvent) => void, signal: AbortSignal) {
    this.listeners.add(listener);
    signal.addEventListener("abort", () => this.listeners.delete(listener));
  }

  markAsSolved() {
    const { reported, puzzle } = this;
    this.options.solvedReport.value = reported === puzzle.geometry.solved ? "" : reported;
    this.emitEvent({ type: "reset" });
  }

  /** Call `onChecked` with whether no move has been lost; at once if the protocol would tell. */
  checkState(onChecked: (isConsistent: boolean) => void) {
    if (!this.options.needsStateCheck) return onChecked(true);
    const timeoutId = setTimeout(() => this.resolveStateCheck?.(false), STATE_TIMEOUT_MS);
    this.resolveStateCheck = (isConsistent) => {
      clearTimeout(timeoutId);
      this.resolveStateCheck = undefined;
      onChecked(isConsistent);
    };
    this.options.requestState();
  }

  handleEvent(event: Extract<DeviceEvent, { type: "move" | "state" }>) {
    const { puzzle } = this;
    if (event.facelets !== undefined && !isValidState(puzzle, event.facelets)) return;
    if (event.type === "state") {
      const isConsistent = event.facelets === this.reported && !event.hasGap;
      if (!isConsistent) this.adoptState(event.facelets);
      return this.resolveStateCheck?.(isConsistent);
    }
    const { facelets, ...timedMove } = event;
    const move = puzzle.getMove(event.move);
    if (!move) return;
    clearTimeout(this.idleTimeoutId);
    this.idleTimeoutId = setTimeout(() => this.options.requestState(), IDLE_CHECK_MS);
    const expected = puzzle.applyTurn(this.reported, move);
    if (facelets !== undefined && facelets !== expected) return this.adoptState(facelets);
    this.reported = expected;
    const pauseMs = (event.deviceMs ?? 0) - (this.recentMoves.at(-1)?.deviceMs ?? Infinity);
    const earlierMoves = pauseMs > MAX_PAUSE_MS ? [] : this.recentMoves.slice(-MAX_SAMPLE_COUNT);
    this.recentMoves = [...earlierMoves, timedMove];
    this.emitEvent(timedMove);
  }

  private adoptState(facelets: string) {
    this.reported = facelets;
    this.recentMoves = [];
    this.emitEvent({ type: "gap" });
  }

  private emitEvent(event: CubeEvent) {
    for (const listener of [...this.listeners]) listener(event);
  }
}
