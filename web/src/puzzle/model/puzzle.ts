import { callApi } from "../../api/client.ts";
import type { ParsedMove, Point, PuzzleGeometry } from "../../api/types.ts";
import { t } from "../../i18n/index.ts";

/** The size of a cube, or the WCA id of any puzzle. */
export type PuzzleKey = number | string;

export const FACES = "URFDLB";
export const SIZES = [2, 3, 4, 5, 6, 7];

/** The puzzles that have only a flat picture. */
export const FLAT_PUZZLE_IDS: PuzzleKey[] = ["sq1", "clock"];

export type PuzzleMove = Omit<ParsedMove, "span">;

/** A move without its name. `amount` is fractional during an animation or a drag. */
export type Turn = Pick<PuzzleMove, "axis" | "layers" | "amount">;

const getTurnKey = ({ axis, layers, amount }: Turn) => `${axis}:${layers}:${amount}`;

/** Multiply the amount of a turn by `factor`; -1 gives the inverse. */
export const scaleTurn = ({ axis, layers, amount }: Turn, factor: number): Turn => ({
  axis,
  layers,
  amount: amount * factor,
});

export const formatMoves = (moves: PuzzleMove[]) => moves.map(({ name }) => name).join(" ");

export const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Return the query parameter that selects a puzzle on the Cube page. */
export const getPuzzleQuery = (key: PuzzleKey) =>
  typeof key === "number" ? { size: String(key) } : { puzzle: key };

export const loadPuzzle = async (key: PuzzleKey, signal?: AbortSignal) =>
  new Puzzle(
    await callApi("GET /api/geometry/{puzzle}", { path: { puzzle: String(key) }, signal }),
  );

/** Move lookup and application for the geometry that the server describes. */
export class Puzzle {
  readonly geometry: PuzzleGeometry;
  readonly key: PuzzleKey;
  readonly moves: PuzzleMove[];
  /** `layers` has the index of the piece's layer on each axis. */
  readonly pieces: { shape: number; position: Point; layers: number[] }[];
  readonly stickers: { shape: number; piece: number; polygon: Point[] }[];
  private readonly movesByName = new Map<string, PuzzleMove>();
  private readonly movesByTurn = new Map<string, PuzzleMove>();

  constructor(geometry: PuzzleGeometry) {
    this.geometry = geometry;
    this.key = geometry.size ?? geometry.id;
    this.moves = geometry.families.flatMap(({ axis, layers, moves }) =>
      moves.map(([name, description, amount]) => ({ name, description, axis, layers, amount })),
    );
    this.pieces = geometry.pieces.map(([shape, position]) => ({
      shape,
      position,
      layers: geometry.axes.map(
        ({ vector, cuts }) => cuts.filter((cut) => cut < dot(position, vector)).length,
      ),
    }));
    this.stickers = geometry.stickers.map(([shape, piece]) => {
      const [dx, dy, dz] = this.pieces[piece]?.position ?? [0, 0, 0];
      const vertices = geometry.shapes[shape] ?? [];
      return {
        shape,
        piece,
        polygon: vertices.map(([x, y, z]): Point => [x + dx, y + dy, z + dz]),
      };
    });
    // In reverse, so that the first of several names for one turn takes precedence.
    for (const move of this.moves.toReversed()) {
      this.movesByName.set(move.name, move);
      this.movesByTurn.set(getTurnKey(move), move);
    }
  }

  getMove(name: string) {
    return this.movesByName.get(name);
  }

  findMove(turn: Turn) {
    return this.movesByTurn.get(getTurnKey(turn));
  }

  /**
   * Return one step of the named move that a drag on `layer` makes: the layer alone, or with the
   * smaller tip that it carries.
   */
  findDragTurn(axis: number, layer: number): Turn | undefined {
    const { cuts } = this.getAxis(axis);
    const isOffCentre = (cuts[0] ?? 0) * (cuts.at(-1) ?? 0) > 0 && layer === 1;
    const blocks = isOffCentre ? [[1], [0, 1], [1, 2]] : [[layer]];
    return blocks
      .map((layers) => ({ axis, layers, amount: 1 }))
      .find((turn) => this.findMove(turn) && !this.isRotation(turn));
  }

  /**
   * Return the face that `turn` turns, on a puzzle whose faces are found by their centres because
   * some layers cannot be seen from the front.
   */
  findFaceToShow({ axis, layers }: Turn) {
    const { size, reference, faces } = this.geometry;
    if (size || reference.kind !== "centres" || layers.length > 1) return undefined;
    const sign = layers[0] === 0 ? -1 : 1;
    return faces.find(({ normal }) => sign * dot(normal, this.getAxis(axis).vector) > 0.999);
  }

  /** Look up a solver's output, which holds only move names and whitespace. */
  parseMoves(text: string) {
    return (text.match(/\S+/g) ?? []).map((name) => {
      const move = this.getMove(name);
      if (!move) throw new Error(t("{name} is not a move of this puzzle.", { name }));
      return move;
    });
  }

  invertMove({ name, ...turn }: PuzzleMove): PuzzleMove {
    const inverse = scaleTurn(turn, -1);
    const description = t("Undo {name}", { name });
    return this.findMove(inverse) ?? { ...inverse, name: `(${name})'`, description };
  }

  /** Whether `turn` rotates the whole puzzle. */
  isRotation({ axis, layers }: Turn) {
    return layers.length === this.geometry.axes[axis]?.permutations.length;
  }

  /** Return `turn` in space: the axis vector, the right-handed angle in radians, the pieces moved. */
  resolveTurn({ axis, layers, amount }: Turn) {
    const { vector, order } = this.getAxis(axis);
    const movesPiece = (index: number) => layers.includes(this.pieces[index]?.layers[axis] ?? -1);
    return { vector, angle: (-2 * Math.PI * amount) / order, movesPiece };
  }

  /** Permute `facelets`, which holds one character for each sticker. */
  applyTurn(facelets: string, { axis, layers, amount }: Turn) {
    const { order, permutations } = this.getAxis(axis);
    let result = [...facelets];
    for (let remaining = ((amount % order) + order) % order; remaining > 0; remaining--) {
      const source = result;
      result = [...source];
      for (const layer of layers) {
        for (const [to, from] of permutations[layer] ?? []) result[to] = source[from] ?? "";
      }
    }
    return result.join("");
  }

  applyTurns(facelets: string, turns: Turn[]) {
    return turns.reduce((state, turn) => this.applyTurn(state, turn), facelets);
  }

  getAxis(index: number) {
    const axis = this.geometry.axes[index];
    if (!axis) throw new RangeError(`axis index ${index} is out of range`);
    return axis;
  }
}
