import { signal } from "@preact/signals";
import type { TimerEventTarget, TimerInput } from "../../timing/input.ts";
import type { TimedMove } from "../events.ts";
import { createGoalTest } from "./cubeStates.ts";
import { buildResult, getMoveTimes } from "./moveTimes.ts";
import type { CubeOrientation } from "./orientation.ts";
import { ScrambleFollower, type ScrambleProgress } from "./scrambleFollower.ts";
import type { CubeEvent, SmartCube } from "./smartCube.ts";

/** Why a solve was not stored as usual. */
export type SolveProblem = "lost-moves" | "unsolved";

export interface CubeTask {
  scramble: string[];
  /** As `createGoalTest` takes it. */
  goal?: string | null;
  orientation: CubeOrientation;
  deviceName: string;
  onProblem(problem: SolveProblem | undefined): void;
}

interface Recording {
  moves: TimedMove[];
  hasGap: boolean;
  /** When the last event arrived. */
  timestamp: number;
  /** Whether the goal is met, and only the cube's confirmation is outstanding. */
  isComplete?: boolean;
}

/**
 * Times one scramble with a smart cube: from the first turn after the scramble to the goal. A solve
 * with lost moves is cancelled, not stored, which leaves it to the user's Undo.
 */
export class CubeInput implements TimerInput {
  readonly progress = signal<ScrambleProgress>({ status: "unknown" });
  private readonly cube: SmartCube;
  private readonly task: CubeTask;
  private readonly follower: ScrambleFollower;
  private readonly meetsGoal: (facelets: string) => boolean;
  private recording?: Recording;

  constructor(cube: SmartCube, task: CubeTask) {
    const { puzzle } = cube;
    this.cube = cube;
    this.task = task;
    this.meetsGoal = createGoalTest(puzzle, task.goal);
    this.follower = new ScrambleFollower(
      puzzle,
      task.scramble,
      createGoalTest(puzzle, task.goal, [[]]),
    );
    this.followScramble();
  }

  connect(clock: TimerEventTarget, signal: AbortSignal) {
    this.cube.addListener((event) => this.handleEvent(clock, event), signal);
    const unsubscribe = clock.state.subscribe(({ status }) => {
      if (status === "running" || !this.recording) return;
      this.recording = undefined;
      this.followScramble();
    });
    signal.addEventListener("abort", () => {
      unsubscribe();
      if (this.recording)
        clock.dispatchEvent({ type: "cancel", timestamp: this.recording.timestamp });
    });
  }

  get orientation() {
    return this.task.orientation;
  }

  private get facelets() {
    return this.task.orientation.convertState(this.cube.facelets);
  }

  private followScramble(move?: string) {
    this.follower.update(this.facelets, move);
    this.progress.value = this.follower.progress;
  }

  private handleEvent(clock: TimerEventTarget, event: CubeEvent) {
    const move =
      event.type === "move"
        ? { ...event, move: this.task.orientation.convertLetters(event.move) }
        : undefined;
    const timestamp = move?.hostMs ?? performance.now();
    const isScrambled = () => this.follower.progress.status === "scrambled";
    if (event.type === "reset") {
      if (this.recording || isScrambled()) clock.dispatchEvent({ type: "cancel", timestamp });
      return this.followScramble();
    }
    if (!this.recording && isScrambled()) this.startSolve(clock, timestamp);
    if (this.recording) return this.recordMove(clock, this.recording, move, timestamp);
    this.followScramble(move?.move);
    if (isScrambled()) clock.dispatchEvent({ type: "inspect", timestamp });
  }

  private startSolve(clock: TimerEventTarget, timestamp: number) {
    const recording: Recording = { moves: [], hasGap: false, timestamp };
    const onPress = () => recording.isComplete || this.finishSolve(clock, recording);
    clock.dispatchEvent({ type: "start", timestamp, onPress });
    const state = clock.state.peek();
    if (state.status !== "running" || state.onPress !== onPress) return;
    this.recording = recording;
    this.task.onProblem(undefined);
  }

  /** Without `move`, moves were lost. */
  private recordMove(
    clock: TimerEventTarget,
    recording: Recording,
    move: TimedMove | undefined,
    timestamp: number,
  ) {
    if (recording.isComplete) return;
    if (move) {
      recording.moves.push(move);
      recording.timestamp = timestamp;
    } else recording.hasGap = true;
    if (!this.meetsGoal(this.facelets)) return;
    recording.isComplete = true;
    if (recording.hasGap) return this.finishSolve(clock, recording);
    this.cube.checkState((isConsistent) => {
      recording.hasGap ||= !isConsistent;
      if (this.recording === recording) this.finishSolve(clock, recording);
    });
  }

  /** Store the solve, as a DNF if the user stopped it before the goal. */
  private finishSolve(clock: TimerEventTarget, recording: Recording) {
    const { moves, hasGap, isComplete, timestamp } = recording;
    const { deviceName, onProblem } = this.task;
    const times = hasGap ? undefined : getMoveTimes(moves, this.cube.clockRate);
    if (!times) {
      onProblem("lost-moves");
      return clock.dispatchEvent({ type: "cancel", timestamp });
    }
    if (!isComplete) onProblem("unsolved");
    const names = moves.map(({ move }) => move);
    const result = buildResult(names, times, this.cube.puzzle.geometry.size ?? 3, deviceName);
    clock.dispatchEvent({ type: "result", result: { ...result, dnf: !isComplete }, timestamp });
  }
}
