import { useLayoutEffect } from "preact/hooks";
import { mirrorCube } from "../../devices/cubes/mirrorCube.ts";
import { CubeOrientation } from "../../devices/cubes/orientation.ts";
import type { Simulation } from "../../puzzle/model/simulation.ts";
import { settings } from "../settings/settings.ts";
import { connection } from "./activeDevice.ts";

/** Let a connected cube of the same kind turn `simulation`. See `mirrorCube` for `isImmediate`. */
export function useCubeMirror(simulation: Simulation, isImmediate: boolean) {
  const cube = connection.value?.cube;
  const { colours } = settings.value;
  useLayoutEffect(() => {
    if (cube?.puzzle.key !== simulation.puzzle.key) return;
    const controller = new AbortController();
    const orientation = CubeOrientation.fromColours(cube.puzzle, colours);
    mirrorCube(cube, simulation, { orientation, isImmediate, signal: controller.signal });
    return () => controller.abort();
  }, [cube, isImmediate, String(colours)]);
}
