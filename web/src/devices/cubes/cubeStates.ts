// Facts about a cube's facelets, for any size.

import type { Puzzle } from "../../puzzle/model/puzzle.ts";

/** Return the 24 rotations, the identity first. */
export const listRotations = (puzzle: Puzzle) =>
  ["", "z2", "x", "x'", "z", "z'"].flatMap((top) =>
    ["", "y", "y2", "y'"].map((front) => puzzle.parseMoves(`${top} ${front}`)),
  );

/** Name each facelet by its colour and the colours of its piece. On a 3x3 the names are unique. */
export function identifyFacelets({ stickers }: Puzzle, facelets: string) {
  return stickers.map(({ piece }, index) => {
    const colours = [...facelets].filter((_, other) => stickers[other]?.piece === piece);
    return facelets.charAt(index) + colours.sort().join("");
  });
}

/** Whether `facelets` holds every piece of the cube once. */
export function isValidState(puzzle: Puzzle, facelets: string) {
  const listNames = (state: string) => identifyFacelets(puzzle, state).sort().join();
  return listNames(facelets) === listNames(puzzle.geometry.solved);
}

/**
 * Return a test for `goal` in any of `rotations`. `goal` is the solved facelets with "." for those
 * that do not matter, and is met up to AUF. Without one, the cube must be solved.
 */
export function createGoalTest(
  puzzle: Puzzle,
  goal: string | null | undefined,
  rotations = listRotations(puzzle),
) {
  const patterns = (goal ? ["", "U", "U2", "U'"] : [""]).flatMap((auf) => {
    const pattern = puzzle.applyTurns(goal ?? puzzle.geometry.solved, puzzle.parseMoves(auf));
    return rotations.map((rotation) => puzzle.applyTurns(pattern, rotation));
  });
  const expression = new RegExp(`^(${patterns.join("|")})$`);
  return (facelets: string) => expression.test(facelets);
}
