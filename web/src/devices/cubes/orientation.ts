import { type ColourScheme, matchColours } from "../../puzzle/colours.ts";
import { FACES, type Puzzle, type PuzzleMove } from "../../puzzle/model/puzzle.ts";
import { listRotations } from "./cubeStates.ts";

/** The colours of every smart cube's faces, in URFDLB order. */
const DEVICE_COLOURS = ["#ffffff", "#d02020", "#10a040", "#ffd800", "#ff8000", "#1050d0"];

/** How a smart cube is held. It converts the cube's faces to those that its user sees. */
export class CubeOrientation {
  /** The cube's own face at each of URFDLB. */
  readonly faces: string;
  private readonly puzzle: Puzzle;
  private readonly rotation: PuzzleMove[];

  /** `faces` is a prefix of `this.faces`. If no rotation has it, white is up and green in front. */
  constructor(puzzle: Puzzle, faces: string) {
    const { solved, size } = puzzle.geometry;
    const getFaces = (rotation: PuzzleMove[]) =>
      [...new Set(puzzle.applyTurns(solved, rotation))].join("");
    // A 2x2 reports its turns relative to one corner, which fixes how it is held.
    const rotations = size === 3 ? listRotations(puzzle) : [];
    this.puzzle = puzzle;
    this.rotation = rotations.find((rotation) => getFaces(rotation).startsWith(faces)) ?? [];
    this.faces = getFaces(this.rotation);
  }

  /** Return the orientation in which the cube looks like the solved cube of `colours`. */
  static fromColours(puzzle: Puzzle, colours: ColourScheme) {
    const indices = matchColours(colours, DEVICE_COLOURS);
    return new CubeOrientation(puzzle, indices.map((index) => FACES[index]).join(""));
  }

  convertState(facelets: string) {
    return this.convertLetters(this.puzzle.applyTurns(facelets, this.rotation));
  }

  /** Rename the faces in a move or in facelets. */
  convertLetters(text: string) {
    return text.replace(/[A-Z]/g, (face) => FACES.charAt(this.faces.indexOf(face)));
  }
}
