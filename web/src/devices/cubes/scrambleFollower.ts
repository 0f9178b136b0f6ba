import { FACES, type Puzzle } from "../../puzzle/model/puzzle.ts";

/** With more wrong turns than this, solving the cube is the easier way back. */
const MAX_CORRECTION_LENGTH = 8;
const SUFFIXES = ["", "", "2", "'"];

export type ScrambleProgress =
  | { status: "unknown" } // the cube must be solved first
  | { status: "scrambling"; index: number; correction: string[] }
  | { status: "scrambled" };

const getAmount = (move: string) => (move.includes("2") ? 2 : move.endsWith("'") ? 3 : 1);
const getAxis = (move: string) => FACES.indexOf(move.charAt(0)) % 3;
const formatMove = (face: string, amount: number) => face + SUFFIXES[amount % 4];

/** Append a face turn, merging it with an earlier one across a turn of the opposite face. */
function appendMove(moves: string[], move: string) {
  const face = move.charAt(0);
  const axisStart = moves.findLastIndex((other) => getAxis(other) !== getAxis(move)) + 1;
  const index = moves.findIndex((other, index) => index >= axisStart && other.startsWith(face));
  const earlier = moves[index];
  if (!earlier) return [...moves, move];
  const amount = (getAmount(earlier) + getAmount(move)) % 4;
  return moves.toSpliced(index, 1, ...(amount ? [formatMove(face, amount)] : []));
}

/** Return the moves of `scramble`, or undefined unless a cube of `size` can report them all. */
export function splitScramble(scramble: string, size: number | null) {
  const moves = scramble.match(/\S+/g);
  const pattern = size === 2 ? /^[URF]2?'?$/ : /^[URFDLB]2?'?$/;
  return moves?.every((move) => pattern.test(move)) ? moves : undefined;
}

/** Follows a cube through the face turns of a scramble. */
export class ScrambleFollower {
  private readonly puzzle: Puzzle;
  private readonly moves: string[];
  private readonly isStartState: (facelets: string) => boolean;
  /** The facelets before each move, and after the last. */
  private states: string[] = [];
  private index = 0;
  /** The turns since `states[index]`, or undefined if they are unknown. */
  private deviation?: string[];

  /** A trainer's scramble can start wherever its goal is met, as `isStartState` tells. */
  constructor(puzzle: Puzzle, moves: string[], isStartState: (facelets: string) => boolean) {
    this.puzzle = puzzle;
    this.moves = moves;
    this.isStartState = isStartState;
    this.setStart(puzzle.geometry.solved);
  }

  get progress(): ScrambleProgress {
    const { index, deviation } = this;
    if (!deviation) return { status: "unknown" };
    if (index === this.moves.length && !deviation.length) return { status: "scrambled" };
    const wrongMoves = this.isDeviationDue() ? [] : deviation;
    const correction = wrongMoves.map((move) => formatMove(move.charAt(0), 4 - getAmount(move)));
    return { status: "scrambling", index, correction: correction.reverse() };
  }

  /** Follow the cube to `facelets`. Without `move`, how it got there is unknown. */
  update(facelets: string, move?: string) {
    const index = this.states.lastIndexOf(facelets);
    if (index >= 0) [this.index, this.deviation] = [index, []];
    else {
      this.deviation = move && this.deviation ? appendMove(this.deviation, move) : undefined;
      if ((this.deviation?.length ?? 0) > MAX_CORRECTION_LENGTH) this.deviation = undefined;
      if (!this.isDeviationDue() && this.isStartState(facelets)) this.setStart(facelets);
    }
  }

  /** Whether the deviation is half of a due half turn, or a due turn of the opposite face. */
  private isDeviationDue() {
    const [next, second] = this.moves.slice(this.index);
    const dueMoves = next && second && getAxis(next) === getAxis(second) ? [next, second] : [next];
    return this.deviation?.every((move) =>
      dueMoves.some(
        (due) => due?.[0] === move[0] && due && [2, getAmount(move)].includes(getAmount(due)),
      ),
    );
  }

  private setStart(facelets: string) {
    const moves = this.puzzle.parseMoves(this.moves.join(" "));
    this.states = [facelets];
    for (const move of moves) {
      this.states.push(this.puzzle.applyTurn(this.states.at(-1) ?? facelets, move));
    }
    [this.index, this.deviation] = [0, []];
  }
}
