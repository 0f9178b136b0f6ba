import { useLayoutEffect, useState } from "preact/hooks";
import { callApi } from "../api/client.ts";
import type { NetGeometry } from "../api/types.ts";
import { t } from "../i18n/index.ts";
import { BODY_COLOUR, type ColourScheme, getStickerColour, MARK_COLOUR } from "./colours.ts";
import type { PuzzleKey } from "./model/puzzle.ts";

/** A picture with a higher ratio of width to height has the class `wide`. */
const WIDE_ASPECT = 1.6;

interface Props {
  puzzle: PuzzleKey;
  facelets: string;
  /** The scheme of a cube. Other puzzles have their own colours. */
  colours: ColourScheme;
  label?: string;
  /** Indices of the stickers to ring. */
  marked?: ReadonlySet<number>;
  /** Indices of the stickers to fade. */
  dimmed?: ReadonlySet<number>;
  /** Makes each sticker a checkbox, which is checked unless it is dimmed. */
  onToggle?: (index: number) => void;
}

/** The flat picture of a puzzle, from the paths of its diagram, as wide as CSS makes `.net`. */
export function Net({ puzzle, facelets, colours, label, marked, dimmed, onToggle }: Props) {
  const { letters, palette, fills, view_box, body, stickers } = useLayout(puzzle, facelets);
  const [, , width = 0, height = 0] = view_box.split(" ").map(Number);
  return (
    <svg
      role={onToggle ? "group" : "img"}
      class={width > WIDE_ASPECT * height ? "net wide" : "net"}
      aria-label={label ?? t("The puzzle, unfolded")}
      data-facelets={facelets}
      viewBox={view_box}
    >
      <path d={body} style={{ fill: BODY_COLOUR }} />
      <g>
        {stickers.map((path, index) => (
          <path
            key={index}
            d={path}
            fill={
              fills?.[index] ??
              getStickerColour(facelets.charAt(index), letters, palette ?? colours)
            }
            opacity={dimmed?.has(index) ? 0.45 : undefined}
            {...(onToggle && createCheckboxProps(index, !dimmed?.has(index), onToggle))}
          />
        ))}
      </g>
      <g class="net-marks" fill="none" stroke={MARK_COLOUR} stroke-width="44">
        {stickers.map((path, index) => marked?.has(index) && <path key={index} d={path} />)}
      </g>
    </svg>
  );
}

const createCheckboxProps = (
  index: number,
  isChecked: boolean,
  onToggle: (index: number) => void,
) => ({
  role: "checkbox" as const,
  tabindex: 0,
  "aria-checked": isChecked,
  "aria-label": t("Sticker {number}", { number: index + 1 }),
  onClick: () => onToggle(index),
  onKeyDown(event: KeyboardEvent) {
    if (event.key !== " ") return;
    event.preventDefault();
    onToggle(index);
  },
});

/** Reserves the space of a cube's net while the layout loads. */
const PLACEHOLDER: NetGeometry = {
  letters: "",
  palette: null,
  fills: null,
  view_box: "0 0 4 3",
  body: "",
  stickers: [],
};
const layoutCache = new Map<PuzzleKey, Promise<NetGeometry>>();

/** A layout with `fills` holds for one state only; any other is requested once for its puzzle. */
async function loadLayout(puzzle: PuzzleKey, state: string) {
  const requestLayout = (query = {}) =>
    callApi("GET /api/geometry/{puzzle}/net", { path: { puzzle: String(puzzle) }, query });
  const request = layoutCache.get(puzzle) ?? requestLayout();
  layoutCache.set(puzzle, request);
  request.catch(() => layoutCache.delete(puzzle));
  const layout = await request;
  return layout.fills ? requestLayout({ state }) : layout;
}

/** A failed request clears the picture, and is repeated when `facelets` changes. */
function useLayout(puzzle: PuzzleKey, facelets: string) {
  const [loaded, setLoaded] = useState({ puzzle, layout: PLACEHOLDER });
  useLayoutEffect(() => {
    let isCurrent = true;
    loadLayout(puzzle, facelets)
      .catch(() => PLACEHOLDER)
      .then((layout) => {
        if (!isCurrent || (layout === loaded.layout && puzzle === loaded.puzzle)) return;
        setLoaded({ puzzle, layout });
      });
    return () => {
      isCurrent = false;
    };
  }, [puzzle, facelets]);
  return loaded.puzzle === puzzle ? loaded.layout : PLACEHOLDER;
}
