// A puzzle for unit tests, small enough to follow by hand. It is not a cube.

import type { PuzzleGeometry } from "../../api/types.ts";
import { Playback } from "./playback.ts";
import { Puzzle, type PuzzleMove } from "./puzzle.ts";

/** Return the permutation that moves the facelet at each of `indices` to the next. */
const createCycle = (...indices: number[]) =>
  indices.map((target, offset): [number, number] => [target, indices.at(offset - 1) ?? 0]);

const createFamily = (family: string, axis: number, layers: number[]) => ({
  axis,
  layers,
  moves: Object.entries({ "": 1, "'": -1, "2": 2, "2'": -2 }).map(([suffix, amount]) => [
    family + suffix,
    "",
    amount,
  ]),
});

/** P cycles facelets 0 to 3, Q cycles 4 to 7, x does both, and T cycles 0, 4 and 8. */
export const puzzle = new Puzzle({
  solved: "abcdefghi",
  axes: [
    {
      vector: [1, 0, 0],
      order: 4,
      permutations: [createCycle(0, 1, 2, 3), createCycle(4, 5, 6, 7)],
    },
    { vector: [0, 1, 0], order: 3, permutations: [createCycle(0, 4, 8), []] },
  ],
  pieces: [],
  stickers: [],
  families: [
    createFamily("P", 0, [0]),
    createFamily("Q", 0, [1]),
    createFamily("x", 0, [0, 1]),
    createFamily("T", 1, [0]),
  ],
} as unknown as PuzzleGeometry);

export const getMove = (name: string) => puzzle.getMove(name) as PuzzleMove;

export const applyMoves = (text: string, start = puzzle.geometry.solved) =>
  puzzle.applyTurns(start, puzzle.parseMoves(text));

export const createPlayback = (text: string, start = puzzle.geometry.solved) =>
  new Playback(puzzle, { kind: "test", start, moves: puzzle.parseMoves(text), data: null });
