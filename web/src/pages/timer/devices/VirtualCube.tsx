import { useLayoutEffect, useMemo } from "preact/hooks";
import { VirtualCubeInput } from "../../../devices/cubes/virtualCubeInput.ts";
import { useMoveKeys } from "../../../features/keys/moveKeys.ts";
import { settings } from "../../../features/settings/settings.ts";
import { t } from "../../../i18n/index.ts";
import type { Puzzle } from "../../../puzzle/model/puzzle.ts";
import { Net } from "../../../puzzle/Net.tsx";
import { attachPointerControls } from "../../../puzzle/view/pointer.ts";
import { runAnimations } from "../../../puzzle/view/runAnimations.ts";
import { usePuzzleView } from "../../../puzzle/view/usePuzzleView.ts";
import type { Clock } from "../../../timing/clock.ts";
import { useTimerInput } from "../useClock.ts";

/** Turns keep up with fast typing at this multiple of the Cube page's speed. */
const SPEED_FACTOR = 2;

export interface VirtualCubeProps {
  clock: Clock;
  puzzle: Puzzle;
  /** The scrambled state. */
  facelets?: string | null;
  goal?: string | null;
}

/** The cube that is solved with the keyboard or by dragging. Without WebGL it is a net. */
export function VirtualCube({ clock, puzzle, facelets, goal }: VirtualCubeProps) {
  const { colours } = settings.value;
  const input = useMemo(() => new VirtualCubeInput(puzzle, goal), []);
  const { simulation } = input;
  input.scrambledFacelets = facelets ?? undefined;
  useTimerInput(clock, () => input, []);
  const isActive = () => clock.state.value.status !== "idle";
  useMoveKeys(simulation, isActive(), (move, { timeStamp }) => input.applyMove(move, timeStamp));
  useLayoutEffect(
    () => runAnimations(simulation, () => SPEED_FACTOR * settings.value.turn_speed),
    [],
  );

  const { canvas, view, hasWebGl } = usePuzzleView(puzzle, (puzzleView) => {
    attachPointerControls(puzzleView, simulation, isActive);
    return simulation.partialTurn.subscribe((turn) => puzzleView.setPartialTurn(turn));
  });
  const displayed = simulation.displayed.value.facelets;
  useLayoutEffect(
    () => view.current?.setAppearance({ facelets: displayed, colours }),
    [displayed, String(colours)],
  );

  if (!hasWebGl) return <Net puzzle={puzzle.key} facelets={displayed} colours={colours} />;
  return <canvas ref={canvas} role="img" aria-label={t("The virtual cube")} />;
}
