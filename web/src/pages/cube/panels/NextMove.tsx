import type { ComponentChildren } from "preact";
import { t, tJsx } from "../../../i18n/index.ts";
import { formatMoves, type Puzzle, type Turn } from "../../../puzzle/model/puzzle.ts";
import { QueryError } from "../../../ui/QueryError.tsx";
import { ToolButton } from "../ToolButton.tsx";
import { describeOrientation } from "./orientationText.tsx";
import { Swatch, usePalette } from "./Swatch.tsx";
import type { GuideControls } from "./useGuide.ts";

interface Props<Data> {
  controls: GuideControls<Data>;
  /** Additional buttons. */
  children?: ComponentChildren;
}

/** The next move in words, the orientation to hold the cube in, and the playback buttons. */
export function NextMove<Data>({ controls, children }: Props<Data>) {
  const { simulation, position, isStale, stepBy, playTo } = controls;
  const { puzzle } = simulation;
  const { reference } = puzzle.geometry;
  const { getSwatch, names } = usePalette(simulation.puzzle);
  if (!position?.playback.moves.length) return null;
  const { playback, index, facelets } = position;
  const move = playback.getNextMove(position);
  const face = move && puzzle.findFaceToShow(move);
  const rotations = playback.getRotations(index);
  const oriented = rotations.length ? playback.states[index + rotations.length] : facelets;
  const [top, front] = reference.stickers.map((sticker) => (
    <Swatch key={sticker} {...getSwatch(oriented?.[sticker])} />
  ));
  // Before the first move the real cube's orientation is unknown, so no direction can be given.
  const hasDirection = rotations.length <= (index > 0 ? 1 : 0);
  const isDisabled = !move && !isStale;
  const isPlaying = simulation.queue.isPlaying.value;
  return (
    <div class="cube-footer">
      <QueryError query={names} />
      {move && (
        <div class={isStale ? "cube-next stale" : "cube-next"} aria-live="polite">
          <b class="moves">{rotations.length > 1 ? formatMoves(rotations) : move.name}</b>
          <strong>
            {face
              ? describeFaceTurn(
                  puzzle,
                  move,
                  <Swatch {...getSwatch(facelets[face.centre ?? -1])} />,
                )
              : hasDirection
                ? move.description
                : t("Turn the whole cube in your hands, going by its centres")}
          </strong>
          <p>
            {face
              ? t("Look straight at that face")
              : rotations.length && reference.kind === "centres"
                ? tJsx("End with {top} on top, {front} facing you", { top, front })
                : describeOrientation(reference, top, front)}
          </p>
        </div>
      )}
      <div class="cube-buttons icons">
        <ToolButton
          icon="previous"
          label={t("Back one move")}
          disabled={facelets === playback.start && index === 0}
          onClick={() => stepBy(-1)}
        />
        <button
          type="button"
          class="primary expand"
          disabled={isDisabled}
          onClick={() => stepBy(1)}
        >
          {t("Next move")}
        </button>
        {children}
        <button
          type="button"
          class="cube-play-all"
          disabled={isDisabled && !isPlaying}
          onClick={() =>
            isPlaying ? simulation.pause() : playTo(({ playback }) => playback.moves.length)
          }
        >
          {isPlaying ? t("Pause") : t("All")}
        </button>
      </div>
    </div>
  );
}

/** Describe the turn of an outer layer by the colour of its centre. */
function describeFaceTurn(
  puzzle: Puzzle,
  { axis, layers, amount }: Turn,
  colour: ComponentChildren,
) {
  const params = { colour, degrees: (360 * Math.abs(amount)) / puzzle.getAxis(axis).order };
  return amount > 0 === (layers[0] !== 0)
    ? tJsx("Turn the {colour} face {degrees}° clockwise", params)
    : tJsx("Turn the {colour} face {degrees}° anticlockwise", params);
}
