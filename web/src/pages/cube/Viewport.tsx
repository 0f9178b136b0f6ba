import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PuzzleFace } from "../../api/types.ts";
import { settings } from "../../features/settings/settings.ts";
import { t } from "../../i18n/index.ts";
import type { Guide } from "../../puzzle/model/guide.ts";
import type { Simulation } from "../../puzzle/model/simulation.ts";
import { Net } from "../../puzzle/Net.tsx";
import { attachPointerControls } from "../../puzzle/view/pointer.ts";
import type { Appearance } from "../../puzzle/view/puzzleMesh.ts";
import {
  getDefaultViewpoint,
  getTurnViewpoint,
  isVisibleByDefault,
  type Viewpoint,
} from "../../puzzle/view/puzzleView.ts";
import { usePuzzleView } from "../../puzzle/view/usePuzzleView.ts";

interface Props {
  simulation: Simulation;
  /** The guide whose arrow and focus are shown. */
  guide?: Pick<Guide<unknown>, "getPlayback">;
  /** Shown instead of the simulation. */
  painting?: { facelets: string; marked: ReadonlySet<number>; frontFace?: PuzzleFace };
  /** Receives the current viewpoint. */
  viewpoint: { current: Viewpoint };
  /** The toolbar. */
  children: ComponentChildren;
}

/** The puzzle in 3D and as a net. Without WebGL the net fills the viewport. */
export function Viewport({ simulation, guide, painting, viewpoint, children }: Props) {
  const { puzzle } = simulation;
  const { colours } = settings.value;
  const [isOrbited, setOrbited] = useState(false);
  const canTurn = useRef(true);
  canTurn.current = !painting;

  const { canvas, view, hasWebGl } = usePuzzleView(puzzle, (puzzleView) => {
    const onOrbit = () => {
      viewpoint.current = puzzleView.viewpoint;
      setOrbited(true);
    };
    attachPointerControls(puzzleView, simulation, () => canTurn.current, onOrbit);
    return simulation.partialTurn.subscribe((turn) =>
      puzzleView.setPartialTurn(canTurn.current ? turn : undefined),
    );
  });

  const [latest, displayed] = [simulation.latest.value, simulation.displayed.value];
  const playback = guide?.getPlayback(displayed);
  const nextMove = playback?.getNextMove(displayed);
  const frontFace = painting ? painting.frontFace : nextMove && puzzle.findFaceToShow(nextMove);
  const resetViewpoint = () => {
    view.current?.resetViewpoint(frontFace, getTurnViewpoint(puzzle, nextMove));
    viewpoint.current = getDefaultViewpoint(puzzle);
    setOrbited(false);
  };
  // A guide's directions, such as "the right side", refer to the default viewpoint.
  const guideIndex = guide?.getPlayback(latest) ? latest.index : undefined;
  useLayoutEffect(() => {
    if (guideIndex !== undefined) resetViewpoint();
  }, [guideIndex]);
  useLayoutEffect(resetViewpoint, [frontFace, !puzzle.geometry.size && nextMove]);

  const appearance = useMemo((): Appearance => {
    if (painting) return { facelets: painting.facelets, colours, marked: painting.marked };
    // A single arrow cannot show several consecutive rotations.
    const hasArrow = playback && playback.getRotations(displayed.index).length <= 1;
    const arrow = hasArrow ? nextMove : undefined;
    return { facelets: displayed.facelets, colours, arrow, ...playback?.getFocus(displayed) };
  }, [displayed, playback, String(colours), painting?.facelets, painting?.marked]);
  useLayoutEffect(() => view.current?.setAppearance(appearance), [appearance]);

  const { marked } = appearance;
  const isMarkVisible = puzzle.geometry.faces.some(
    (face) => isVisibleByDefault(puzzle, face) && face.stickers.some((index) => marked?.has(index)),
  );
  return (
    <div
      class={hasWebGl ? "cube-viewport" : "cube-viewport net-only"}
      aria-busy={simulation.queue.isBusy.value}
    >
      <div class="cube-toolbar">{children}</div>
      {hasWebGl ? (
        <canvas
          ref={canvas}
          role="img"
          aria-label={t("The cube. Drag a sticker to turn its layer.")}
        />
      ) : (
        <p class="cube-notice muted">
          {t("This browser has no WebGL, so the cube is shown unfolded.")}
        </p>
      )}
      <Net puzzle={puzzle.key} {...appearance} />
      {!painting && hasWebGl && !isOrbited && marked && !isMarkVisible && (
        <p class="cube-hidden-hint">{t("Hidden piece ↑")}</p>
      )}
      {isOrbited && (
        <button type="button" class="cube-reset-view" onClick={resetViewpoint}>
          {t("Usual view")}
        </button>
      )}
    </div>
  );
}
