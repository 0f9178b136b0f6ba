import type { FilmRequest } from "../../api/types.ts";
import { t } from "../../i18n/index.ts";
import { getDraft } from "../../ui/drafts.ts";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { FilmMask, getSelectedMask } from "./FilmMask.tsx";

/** `shorterSide` and `aspectRatio` together give the request's width and height. */
type Fields = FilmRequest & { shorterSide?: number; aspectRatio?: number };

interface OptionGroup {
  label: string;
  defaultId: string;
  options: Record<string, [label: string, fields: Fields]>;
}

const getOptionGroups = (): Record<string, OptionGroup> => ({
  format: {
    label: t("Format"),
    defaultId: "mp4",
    options: {
      mp4: ["MP4", { format: "mp4" }],
      webm: ["WebM", { format: "webm" }],
      gif: ["GIF", { format: "gif", fps: 25 }],
    },
  },
  resolution: {
    label: t("Resolution"),
    defaultId: "hd",
    options: {
      small: [t("Small"), { shorterSide: 480 }],
      hd: ["720p", { shorterSide: 720 }],
      fullHd: ["1080p", { shorterSide: 1080 }],
    },
  },
  frame: {
    label: t("Frame"),
    defaultId: "wide",
    options: {
      wide: [t("Horizontal"), { aspectRatio: 16 / 9 }],
      square: [t("Square"), { aspectRatio: 1 }],
      vertical: [t("Vertical"), { aspectRatio: 9 / 16 }],
    },
  },
  speed: {
    label: t("Turning"),
    defaultId: "normal",
    options: {
      slow: [t("Slow"), { speed: 1 }],
      normal: [t("Normal"), {}],
      fast: [t("Fast"), { speed: 5 }],
    },
  },
  background: {
    label: t("Background"),
    defaultId: "light",
    options: {
      light: [t("Light"), { background: "light" }],
      dark: [t("Dark"), { background: "dark" }],
      white: [t("White"), { background: "white" }],
      transparent: [t("None"), { background: "transparent" }],
    },
  },
  captions: {
    label: t("Captions"),
    defaultId: "moves",
    options: { moves: [t("Moves"), { captions: true }], none: [t("None"), {}] },
  },
  camera: {
    label: t("Camera"),
    defaultId: "still",
    options: { still: [t("Still"), {}], orbit: [t("Orbit"), { orbit: 360 }] },
  },
});

/** The selected option id of each group that is not at its default. */
const selectedIds = getDraft<Record<string, string>>("film.options", {});

export function getSelectedOptions(size: number): FilmRequest {
  const fields = Object.entries(getOptionGroups()).map(
    ([group, { defaultId, options }]) => options[selectedIds.value[group] ?? defaultId]?.[1],
  );
  const { shorterSide = 720, aspectRatio = 1, ...request }: Fields = Object.assign({}, ...fields);
  const getEvenSide = (ratio: number) => 2 * Math.round((shorterSide * Math.max(1, ratio)) / 2);
  const mask = getSelectedMask(size);
  return {
    ...request,
    mask,
    width: getEvenSide(aspectRatio),
    height: getEvenSide(1 / aspectRatio),
  };
}

/** Only WebM has transparency, so the format and the background follow each other. */
function selectOption(group: string, id: string) {
  const ids = { ...selectedIds.value, [group]: id };
  if (ids.background === "transparent") {
    if (group === "background") ids.format = "webm";
    else if (ids.format !== "webm") delete ids.background;
  }
  selectedIds.value = ids;
}

export const FilmOptions = ({ size }: { size: number }) => (
  <div class="film-options">
    {Object.entries(getOptionGroups()).map(([group, { label, defaultId, options }]) => (
      <fieldset key={group}>
        <legend class="caption">{label}</legend>
        <SegmentedControl
          options={Object.fromEntries(Object.entries(options).map(([id, [text]]) => [id, text]))}
          value={selectedIds.value[group] ?? defaultId}
          onSelect={(id) => selectOption(group, id)}
        />
      </fieldset>
    ))}
    <FilmMask size={size} />
  </div>
);
