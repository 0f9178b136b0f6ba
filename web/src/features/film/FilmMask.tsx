import { t } from "../../i18n/index.ts";
import { FACES } from "../../puzzle/model/puzzle.ts";
import { getDraft } from "../../ui/drafts.ts";
import { Select } from "../../ui/Select.tsx";
import { CHOSEN_STICKERS, formatMask, getStageLabels } from "../masks/masks.ts";
import { StickerPicker } from "../masks/StickerPicker.tsx";

const getMaskDraft = (size: number) =>
  getDraft(`film.mask.${size}`, { name: "", ignored: [] as number[] });

const getSolvedFacelets = (size: number) => FACES.replace(/./g, (face) => face.repeat(size ** 2));

const getMaskLabels = (size: number) => ({
  "": t("All stickers"),
  ...getStageLabels(size),
  pll: "PLL",
  ...(size > 2 && {
    "pair-fr": t("Front-right pair"),
    "pair-fl": t("Front-left pair"),
    "pair-bl": t("Back-left pair"),
    "pair-br": t("Back-right pair"),
  }),
  [CHOSEN_STICKERS]: t("Chosen stickers"),
});

export function getSelectedMask(size: number) {
  const { name, ignored } = getMaskDraft(size).value;
  if (name !== CHOSEN_STICKERS) return name || null;
  return ignored.length > 0 ? formatMask(getSolvedFacelets(size), ignored) : null;
}

/** Chooses the stickers that keep their colour in the film. */
export function FilmMask({ size }: { size: number }) {
  const draft = getMaskDraft(size);
  const { name, ignored } = draft.value;
  return (
    <>
      <fieldset>
        <legend class="caption">{t("In colour")}</legend>
        <Select
          label={t("In colour")}
          options={Object.entries(getMaskLabels(size))}
          value={name}
          onSelect={(name) => {
            draft.value = { ignored, name };
          }}
        />
      </fieldset>
      {name === CHOSEN_STICKERS && (
        <StickerPicker
          puzzle={size}
          solved={getSolvedFacelets(size)}
          ignored={ignored}
          hint={t("Tap the stickers to make grey.")}
          label={t("The stickers in colour")}
          onChange={(ignored) => {
            draft.value = { name, ignored };
          }}
        />
      )}
    </>
  );
}
