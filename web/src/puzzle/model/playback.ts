import { type Puzzle, type PuzzleMove, scaleTurn } from "./puzzle.ts";

/** The stickers that a lesson step rings and fades, by their indices before move `startIndex`. */
export interface Focus {
  startIndex: number;
  highlight: number[];
  dim: number[];
}

/** A point in a playback: `index` moves are complete, and the next may be half complete. */
export interface PlaybackPosition {
  index: number;
  facelets: string;
}

interface Options<Data> {
  /** Identifies the source: the editor, the solver, or a lesson in one colour scheme. */
  kind: string;
  start: string;
  moves: PuzzleMove[];
  data: Data;
  focuses?: Focus[];
}

/** An immutable move sequence from a start state: an algorithm, a solution or a lesson. */
export class Playback<Data = unknown> {
  readonly kind: string;
  readonly start: string;
  readonly moves: PuzzleMove[];
  readonly data: Data;
  /** The facelets before each move, and after the last. */
  readonly states: string[];
  private readonly puzzle: Puzzle;
  private readonly focuses: Focus[];

  constructor(puzzle: Puzzle, { kind, start, moves, data, focuses = [] }: Options<Data>) {
    this.puzzle = puzzle;
    this.kind = kind;
    this.start = start;
    this.moves = moves;
    this.data = data;
    this.focuses = focuses;
    let facelets = start;
    this.states = [start];
    for (const move of moves) {
      facelets = puzzle.applyTurn(facelets, move);
      this.states.push(facelets);
    }
  }

  /** Return the move due at a position: the whole move, or the second half of a double move. */
  getNextMove({ index, facelets }: PlaybackPosition) {
    const { puzzle } = this;
    const [move, before, after] = [this.moves[index], this.states[index], this.states[index + 1]];
    if (!move || !before || facelets === before) return move;
    return [0.5, -0.5]
      .map((factor) => puzzle.findMove(scaleTurn(move, factor)))
      .find(
        (half) =>
          half &&
          puzzle.applyTurn(before, half) === facelets &&
          puzzle.applyTurn(facelets, half) === after,
      );
  }

  contains(position: PlaybackPosition) {
    return position.facelets === this.states[position.index] || !!this.getNextMove(position);
  }

  /** Return the consecutive whole-puzzle rotations from `index`, which the user makes as one. */
  getRotations(index: number) {
    const remaining = this.moves.slice(index);
    const count = remaining.findIndex((move) => !this.puzzle.isRotation(move));
    return count < 0 ? remaining : remaining.slice(0, count);
  }

  /** Return the focus at `position`, permuted by the moves made since its step began. */
  getFocus(position: PlaybackPosition) {
    const { index, facelets } = position;
    const focus = this.focuses.findLast(({ startIndex }) => startIndex <= index);
    if (!focus || index === this.moves.length) return {};
    const moves = this.moves.slice(focus.startIndex, index);
    const halfMove = facelets !== this.states[index] && this.getNextMove(position);
    if (halfMove) moves.push(halfMove);
    const permuteIndices = (indices: number[]) => {
      const mask = [...facelets].map((_, sticker) => +indices.includes(sticker)).join("");
      const permuted = this.puzzle.applyTurns(mask, moves);
      return new Set([...permuted].flatMap((bit, sticker) => (bit === "1" ? sticker : [])));
    };
    return { marked: permuteIndices(focus.highlight), dimmed: permuteIndices(focus.dim) };
  }
}
