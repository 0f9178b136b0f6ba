// Conversions from the protocols' codes to move names and to facelets in URFDLB order.

import { FACES } from "../../puzzle/model/puzzle.ts";

/** Name a quarter turn whose `code >> 1` indexes `faces` and whose bit 0 means anticlockwise. */
export function decodeMove(faces: string, code: number) {
  const face = faces[code >> 1];
  return face && face + (code & 1 ? "'" : "");
}

/** Join the faces that `getColours` returns, whose values index `colourFaces`. */
export const joinFaces = (colourFaces: string, getColours: (face: string) => number[]) =>
  [...FACES]
    .flatMap(getColours)
    .map((colour) => colourFaces[colour] ?? "?")
    .join("");

export interface Orbit {
  /** The facelet indices of each position, in the protocol's order. */
  positions: number[][];
  pieces: number[];
  orientations: number[];
}

/** Return the facelets of a 3x3. Those of a piece that does not exist are "?". */
export function convertPieces(orbits: Orbit[]) {
  const solved = [...FACES].flatMap((face) => Array<string>(9).fill(face));
  const facelets = [...solved];
  for (const { positions, pieces, orientations } of orbits) {
    positions.forEach((targets, position) => {
      const sources = positions[pieces[position] ?? -1];
      targets.forEach((_, offset) => {
        const target = targets[(offset + (orientations[position] ?? 0)) % targets.length] ?? 0;
        facelets[target] = solved[sources?.[offset] ?? -1] ?? "?";
      });
    });
  }
  return facelets.join("");
}
