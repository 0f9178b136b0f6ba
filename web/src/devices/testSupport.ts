// Shared by the devices' unit tests: a 3x3 that needs no server, a clock, and reference data.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { signal } from "@preact/signals";
import { FACES, Puzzle } from "../puzzle/model/puzzle.ts";
import { Clock } from "../timing/clock.ts";
import type { TimerResult } from "../timing/input.ts";
import { CubeInput, type CubeTask, type SolveProblem } from "./cubes/cubeInput.ts";
import { CubeOrientation } from "./cubes/orientation.ts";
import { SmartCube } from "./cubes/smartCube.ts";

const REFERENCE_DIRECTORY =
  process.env.CUBEWRIGHT_REFERENCE ?? join(import.meta.dirname, "../../../../shared");

/** The options of a test that reads reference data. In CI it fails without the data. */
export const NEEDS_REFERENCE = {
  skip: !process.env.CI && !existsSync(REFERENCE_DIRECTORY) && "no reference data",
};

export const readReference = (path: string) =>
  readFileSync(join(REFERENCE_DIRECTORY, "devices", path));

/** Return a seeded generator of numbers in [0, 1). */
export function createRandom(seed: number) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Sticker centres in URFDLB order. Pieces are at -2, 0 and 2; x is right, y up and z front. */
const POINTS = [...FACES].flatMap((face) =>
  Array.from({ length: 9 }, (_, index) => {
    const [row, column] = [2 * Math.floor(index / 3) - 2, 2 * (index % 3) - 2];
    // biome-ignore format: a table
    const points = {
      U: [column, 3, row], R: [3, -row, -column], F: [column, -row, 3],
      D: [column, -3, -row], L: [-3, -row, column], B: [-column, -row, -3],
    };
    return points[face as keyof typeof points];
  }),
);

/** The layers that each family turns clockwise about an axis, from the positive side. */
// biome-ignore format: a table
const FAMILIES: Record<string, [axis: number, layers: number[], direction: number]> = {
  R: [0, [2], 1], L: [0, [0], -1], x: [0, [0, 1, 2], 1],
  U: [1, [2], 1], D: [1, [0], -1], y: [1, [0, 1, 2], 1],
  F: [2, [2], 1], B: [2, [0], -1], z: [2, [0, 1, 2], 1],
};

const getLayer = (coordinate = 0) => Math.sign(coordinate) + 1;

function listPermutation(axis: number, layer: number) {
  const [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
  return POINTS.flatMap((point, from) => {
    const turned = point.with(first, point[second] ?? 0).with(second, -(point[first] ?? 0));
    const to = POINTS.findIndex((other) => other.join() === turned.join());
    return getLayer(point[axis]) === layer ? [[to, from]] : [];
  });
}

export const cube3 = new Puzzle({
  size: 3,
  solved: [...FACES].map((face) => face.repeat(9)).join(""),
  shapes: [],
  pieces: [],
  stickers: POINTS.map((point) => [0, point.reduce((id, value) => 3 * id + getLayer(value), 0)]),
  axes: [0, 1, 2].map((axis) => ({
    order: 4,
    permutations: [0, 1, 2].map((layer) => listPermutation(axis, layer)),
  })),
  families: Object.entries(FAMILIES).map(([family, [axis, layers, direction]]) => ({
    axis,
    layers,
    moves: Object.entries({ "": 1, "2": 2, "'": -1 }).map(([suffix, amount]) => [
      family + suffix,
      "",
      amount * direction,
    ]),
  })),
} as unknown as Puzzle["geometry"]);

export const getState = (moves: string) =>
  cube3.applyTurns(cube3.geometry.solved, cube3.parseMoves(moves));

export function createClock() {
  const [finished, cancelled]: [TimerResult[], TimerResult[]] = [[], []];
  const clock = new Clock(() => ({
    onFinish: (result) => finished.push(result),
    onCancel: (result) => cancelled.push(result),
  }));
  return { clock, finished, cancelled };
}

/** Connect a smart cube in the state `start` to a clock, to time `scramble`. */
export function createTimedCube(
  scramble: string,
  {
    start = "",
    needsStateCheck = false,
    ...task
  }: Partial<CubeTask> & { start?: string; needsStateCheck?: boolean } = {},
) {
  const options = { solvedReport: signal(""), needsStateCheck, requestState() {} };
  const cube = new SmartCube(cube3, getState(start), options);
  const problems: SolveProblem[] = [];
  const input = new CubeInput(cube, {
    scramble: scramble.split(" "),
    orientation: new CubeOrientation(cube3, "U"),
    deviceName: "test",
    onProblem: (problem) => problem && problems.push(problem),
    ...task,
  });
  const clockParts = createClock();
  input.connect(clockParts.clock, new AbortController().signal);
  return { cube, input, problems, ...clockParts };
}
