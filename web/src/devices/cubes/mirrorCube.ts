// Keeps the Cube page's simulation equal to a smart cube.

import { FACES } from "../../puzzle/model/puzzle.ts";
import type { Simulation } from "../../puzzle/model/simulation.ts";
import { listRotations } from "./cubeStates.ts";
import type { CubeOrientation } from "./orientation.ts";
import type { SmartCube } from "./smartCube.ts";

/**
 * Repeat `cube`'s turns in `simulation` until `signal` aborts, in whatever orientation it shows.
 * With `isImmediate` the cube's state is assigned now, otherwise at its first turn.
 */
export function mirrorCube(
  cube: SmartCube,
  simulation: Simulation,
  {
    orientation,
    isImmediate,
    signal,
  }: { orientation: CubeOrientation; isImmediate: boolean; signal: AbortSignal },
) {
  const { puzzle } = simulation;
  const rotations = listRotations(puzzle);
  const faceTurns = puzzle.parseMoves(
    [...FACES].map((face) => `${face} ${face}' ${face}2`).join(" "),
  );
  let facelets = orientation.convertState(cube.facelets);

  /** Return the rotation from `facelets` to the simulation, which is assigned if there is none. */
  function synchroniseState() {
    const displayed = simulation.latest.value.facelets;
    const rotation = rotations.find((moves) => puzzle.applyTurns(facelets, moves) === displayed);
    if (!rotation) simulation.setState({ facelets });
    return rotation ?? [];
  }

  /** A cube cannot report a rotation, so one that is due counts as made at the next turn. */
  function applyDueRotations() {
    const { playback, index, facelets } = simulation.latest.value;
    if (playback?.states[index] !== facelets) return;
    simulation.playTo(index + playback.getRotations(index).length);
  }

  cube.addListener(({ type }) => {
    if (type === "move") applyDueRotations();
    const rotation = type === "move" ? synchroniseState() : [];
    facelets = orientation.convertState(cube.facelets);
    if (type !== "move") return void synchroniseState();
    const [before, after] = [
      simulation.latest.value.facelets,
      puzzle.applyTurns(facelets, rotation),
    ];
    const turn = faceTurns.find((move) => puzzle.applyTurn(before, move) === after);
    if (turn) simulation.applyMove(turn);
  }, signal);
  if (isImmediate) synchroniseState();
}
