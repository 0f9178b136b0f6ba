import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { Simulation } from "../../puzzle/model/simulation.ts";
import { createClock, createRandom, createTimedCube, cube3, getState } from "../testSupport.ts";
import { mirrorCube } from "./mirrorCube.ts";
import { estimateClockRate, getMoveTimes } from "./moveTimes.ts";
import { CubeOrientation } from "./orientation.ts";
import type { SmartCube } from "./smartCube.ts";
import { VirtualCubeInput } from "./virtualCubeInput.ts";

const OLL_GOAL = "UUUUUUUUU...RRRRRR...FFFFFFDDDDDDDDD...LLLLLL...BBBBBB";

mock.timers.enable({ apis: ["setTimeout"] });

let hostMs: number;
beforeEach(() => {
  hostMs = 1000;
});

function turnCube(cube: SmartCube, moves: string) {
  for (const move of moves.split(" ")) {
    hostMs += 100;
    cube.handleEvent({ type: "move", move, hostMs });
  }
}

for (const [moves, index, correction] of [
  ["R", 1, []],
  ["R'", 0, ["R"]],
  ["R U'", 1, []],
  ["R U U B", 2, []],
  ["R U U B F'", 4, []],
  ["R D U' D L", 1, ["L'", "U", "D2"]],
  ["R R'", 0, []],
] as const) {
  test(`CubeInput follows ${moves} on the scramble R U2 F' B D`, () => {
    const { cube, input } = createTimedCube("R U2 F' B D");
    turnCube(cube, moves);
    assert.deepEqual(input.progress.value, { status: "scrambling", index, correction });
  });
}

test("CubeInput times the first turn to the last, and adds the inspection penalty", () => {
  const { cube, clock, finished } = createTimedCube("R U");
  clock.options.hasInspection = true;
  turnCube(cube, "R U");
  hostMs += 15_000;
  turnCube(cube, "U' R'");
  const replay = { moves: "U'@0 R'@100", puzzle: "333", device: "test" };
  assert.deepEqual(finished, [{ ms: 100, penalty_ms: 2000, splits: [], dnf: false, replay }]);
});

test("CubeInput corrects a device clock that runs 1.7% fast", () => {
  const { cube, finished } = createTimedCube("R U");
  const moves = ["R", "U", ...Array<string>(40).fill("F"), "U'", "R'"];
  moves.forEach((move, index) => {
    const delayMs = index > 41 ? 300 : 0;
    cube.handleEvent({
      type: "move",
      move,
      hostMs: index * 500 + delayMs,
      deviceMs: index * 508.5,
    });
  });
  assert.equal(finished[0]?.ms, 41 * 500);
});

test("CubeInput stores nothing if the cube contradicts a solved state", () => {
  const { cube, finished, problems } = createTimedCube("R U", { needsStateCheck: true });
  turnCube(cube, "R U U' R'");
  cube.handleEvent({ type: "state", facelets: getState("D") });
  assert.deepEqual([finished, problems], [[], ["lost-moves"]]);
});

test("CubeInput trains from any state that meets the goal, in the user's orientation", () => {
  const start = "z2 R U R' U' R' F R2 U' R' U' R U R' F' z2";
  const task = { start, goal: OLL_GOAL, orientation: new CubeOrientation(cube3, "D") };
  const { cube, finished } = createTimedCube("F R U R' U' F'", task);
  turnCube(cube, "F L D L' D' F' F D L D' L' F'");
  assert.equal(finished[0]?.replay?.moves, "F@0 U@100 R@200 U'@300 R'@400 F'@500");
});

test("markAsSolved corrects later moves and reported states", () => {
  const { cube, input } = createTimedCube("R U", { start: "F D2 B" });
  assert.equal(input.progress.value.status, "unknown");
  cube.markAsSolved();
  turnCube(cube, "R U");
  cube.handleEvent({ type: "state", facelets: getState("F D2 B R U") });
  assert.deepEqual([cube.facelets, input.progress.value.status], [getState("R U"), "scrambled"]);
});

test("estimateClockRate is within 0.2% under jitter and delays", () => {
  const random = createRandom(3);
  const moves = Array.from({ length: 80 }, (_, index) => ({
    move: "R",
    deviceMs: index * 250,
    hostMs: index * 250 * 1.007 + random() * 40 + (random() < 0.1 ? 500 : 0),
  }));
  assert.ok(Math.abs(estimateClockRate(moves) - 1.007) < 0.002);
  assert.equal(estimateClockRate(moves.slice(0, 4)), 1);
});

test("getMoveTimes interpolates a recovered move, unless it is the first or the last", () => {
  const getTimes = (...timestamps: (number | undefined)[]) =>
    getMoveTimes(timestamps.map((deviceMs) => ({ move: "R", deviceMs })));
  assert.deepEqual(getTimes(100, undefined, undefined, 400), [0, 100, 200, 300]);
  assert.equal(getTimes(undefined, 100), undefined);
  assert.equal(getTimes(100, undefined), undefined);
});

test("mirrorCube turns the face that has the same centre after a rotation", () => {
  const { cube } = createTimedCube("R");
  const simulation = new Simulation(cube3, { facelets: getState("y") });
  const orientation = new CubeOrientation(cube3, "U");
  mirrorCube(cube, simulation, {
    orientation,
    isImmediate: true,
    signal: new AbortController().signal,
  });
  turnCube(cube, "R");
  assert.equal(simulation.latest.value.facelets, getState("y F"));
});

test("VirtualCubeInput records inspection rotations at 0, and stops in any orientation", () => {
  const { clock, finished } = createClock();
  clock.options.hasVirtualCube = true;
  const input = new VirtualCubeInput(cube3);
  input.scrambledFacelets = getState("U R");
  input.connect(clock, new AbortController().signal);
  clock.dispatchEvent({ type: "press", timestamp: 0 });
  cube3.parseMoves("y F' U'").forEach((move, index) => {
    input.applyMove(move, 1000 + 250 * index);
    clock.dispatchEvent({ type: "press", timestamp: 1200 + 250 * index });
  });
  assert.deepEqual(
    finished.map(({ ms, replay }) => [ms, replay?.moves]),
    [[250, "y@0 F'@0 U'@250"]],
  );
});
