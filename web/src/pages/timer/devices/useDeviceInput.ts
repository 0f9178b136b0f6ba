import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Scramble, Session } from "../../../api/types.ts";
import { CubeInput, type SolveProblem } from "../../../devices/cubes/cubeInput.ts";
import { CubeOrientation } from "../../../devices/cubes/orientation.ts";
import { splitScramble } from "../../../devices/cubes/scrambleFollower.ts";
import { createTimerInput } from "../../../devices/timerInput.ts";
import { connection, usesVirtualCube } from "../../../features/devices/activeDevice.ts";
import { findEvent } from "../../../features/sessions/sync.ts";
import { settings } from "../../../features/settings/settings.ts";
import type { Clock } from "../../../timing/clock.ts";
import { getDraft } from "../../../ui/drafts.ts";
import { useTimerInput } from "../useClock.ts";

/** The smart cube's own face that is on top in training events: yellow, for a white cross. */
export const trainingTopFace = getDraft("devices.trainingTop", "D");
/** Shown until the next solve starts. */
export const solveProblem = signal<SolveProblem>();

/** Return the size of the cube that a device can time in `session`, if there is one. */
function getTimedSize(session: Session) {
  const event = findEvent(session.event);
  return event?.result === "time" && !event.blind ? event.size : null;
}

/** Return the size of the virtual cube, if it is selected and can time `session`. */
export const getVirtualSize = (session: Session) =>
  usesVirtualCube.value && !connection.value ? getTimedSize(session) : null;

/** Connect the active device to `clock`. Return the input of a smart cube that follows `scramble`. */
export function useDeviceInput(clock: Clock, session: Session, scramble?: Scramble) {
  const device = connection.value;
  const event = findEvent(session.event);
  const { colours } = settings.value;
  const topFace = event?.training ? trainingTopFace.value : undefined;
  const cubeInput = useMemo(() => {
    const size = getTimedSize(session);
    const moves = splitScramble(scramble?.scramble ?? "", size);
    if (!device?.cube || device.cube.puzzle.geometry.size !== size || !moves) return undefined;
    const { puzzle } = device.cube;
    return new CubeInput(device.cube, {
      scramble: moves,
      goal: event?.goal,
      orientation: topFace
        ? new CubeOrientation(puzzle, topFace)
        : CubeOrientation.fromColours(puzzle, colours),
      deviceName: device.name,
      onProblem(problem) {
        solveProblem.value = problem;
      },
    });
  }, [device, scramble, session.event, topFace, String(colours)]);
  useTimerInput(clock, () => cubeInput, [cubeInput]);
  useTimerInput(clock, () => device && createTimerInput(device), [device]);
  return cubeInput;
}
