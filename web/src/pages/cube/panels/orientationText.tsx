// Sentences that say how to hold the real puzzle.

import type { ComponentChild } from "preact";
import type { OrientationReference, PuzzleFace } from "../../../api/types.ts";
import { t, tJsx } from "../../../i18n/index.ts";

/** `first` and `front` are the colours of the reference's stickers. */
export function describeOrientation(
  { kind }: OrientationReference,
  first: ComponentChild,
  front: ComponentChild,
) {
  const colours = { top: first, front };
  switch (kind) {
    case "centres":
      return tJsx("Hold {top} on top, {front} facing you", colours);
    case "corner":
      return tJsx("Hold the top front right corner with {top} on top, {front} facing you", colours);
    case "top-vertex":
      return tJsx("Hold the top tip with {front} facing you, {right} on its right", {
        right: first,
        front,
      });
    case "front-vertex":
      return tJsx("Hold the corner that faces you with {top} above, {front} below", colours);
  }
}

interface Props {
  reference: OrientationReference;
  face: PuzzleFace;
  anchor: PuzzleFace;
  isFirst: boolean;
  isCube: boolean;
  renderCentre: (face: PuzzleFace) => ComponentChild;
}

/** How to hold the puzzle while `face` is painted. */
export function describePaintingOrientation({
  reference,
  face,
  anchor,
  isFirst,
  isCube,
  renderCentre,
}: Props) {
  if (face.centre !== null) {
    const [front, other] = [renderCentre(face), renderCentre(anchor)];
    if (isCube) {
      return tJsx(
        "Hold your cube with the {front} centre facing you and the {top} centre on top.",
        { front, top: other },
      );
    }
    return face.is_anchor_above
      ? tJsx("Face the {front} centre, with the {top} centre along its upper edge.", {
          front,
          top: other,
        })
      : tJsx("Face the {front} centre, with the {bottom} centre along its lower edge.", {
          front,
          bottom: other,
        });
  }
  if (isFirst && reference.kind === "front-vertex") {
    return t(
      "Point a corner at you, with one side straight below it: that is the front. Remember this grip.",
    );
  }
  if (isFirst) {
    return reference.kind === "corner"
      ? t("Hold your puzzle any way. Remember this grip: it names the front, top and other sides.")
      : t("Face any side, with a corner pointing up. Remember this grip: it names the sides.");
  }
  const [front, other] = [<b key="front">{face.name}</b>, <b key="other">{anchor.name}</b>];
  return face.is_anchor_above
    ? tJsx(
        "From the first grip, turn the whole puzzle until its {front} side faces you, with the {top} side on top.",
        { front, top: other },
      )
    : tJsx(
        "From the first grip, turn the whole puzzle until its {front} side faces you, with the {bottom} side underneath.",
        { front, bottom: other },
      );
}
