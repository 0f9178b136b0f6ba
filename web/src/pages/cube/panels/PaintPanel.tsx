import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { PuzzleFace } from "../../../api/types.ts";
import { ScanPanel } from "../../../features/scan/ScanPanel.tsx";
import { plural, t } from "../../../i18n/index.ts";
import type { Painting } from "../../../puzzle/model/painting.ts";
import type { Puzzle } from "../../../puzzle/model/puzzle.ts";
import { QueryError } from "../../../ui/QueryError.tsx";
import { showToast } from "../../../ui/toasts.tsx";
import type { Tab } from "../workspace.ts";
import { FaceEditor } from "./FaceEditor.tsx";
import { describePaintingOrientation } from "./orientationText.tsx";
import { Swatch, usePalette } from "./Swatch.tsx";
import type { PaintingValidation } from "./usePaintingValidation.ts";

interface Props {
  puzzle: Puzzle;
  painting: Painting;
  validation: PaintingValidation;
  openTab: (tab: Tab) => void;
}

export function PaintPanel(props: Props & { selectedFace: Signal<PuzzleFace | undefined> }) {
  const { puzzle, painting, validation, openTab, selectedFace } = props;
  const { size, letters, faces, reference } = puzzle.geometry;
  const { getSwatch, names } = usePalette(puzzle);
  const [brush, setBrush] = useState(letters.charAt(0));
  const face = selectedFace.value;
  if (!face) return null;
  const facelets = painting.facelets.value;
  const faceIndex = faces.indexOf(face);
  const nextFace = [...faces.slice(faceIndex + 1), ...faces.slice(0, faceIndex)].find((other) =>
    painting.countUnpainted(other),
  );
  const getCentreSwatch = (of?: PuzzleFace) => getSwatch(facelets[of?.centre ?? -1]);
  const selectFace = (next?: PuzzleFace) => {
    selectedFace.value = next;
  };
  const clearPainting = () => {
    const draft = painting.draft.value;
    if (!draft) return;
    painting.draft.value = null;
    selectFace(faces[0]);
    const restoreDraft = () => {
      painting.draft.value = draft;
    };
    showToast(t("Cleared the colours"), { label: t("Undo"), run: restoreDraft });
  };
  const applyPainting = (tab: Tab) => {
    painting.apply();
    openTab(tab);
  };
  return (
    <>
      <div class="cube-body">
        <QueryError query={names} />
        {size && <ScanPanel size={size} painting={painting} face={face.letter} />}
        <p class="cube-paint-instruction" aria-live="polite">
          {describePaintingOrientation({
            reference,
            face,
            anchor: faces.find(({ letter }) => letter === face.anchor) ?? face,
            isFirst: faceIndex === 0,
            isCube: !!size,
            renderCentre: (of) => <Swatch {...getCentreSwatch(of)} />,
          })}{" "}
          <span class="muted">{t("Pick a colour, then its stickers.")}</span>
        </p>
        <div class="cube-paint-area" data-faces={faces.length}>
          <FaceEditor
            {...{ puzzle, face }}
            getSwatch={(sticker) => getSwatch(facelets[sticker])}
            marked={validation.invalidStickers}
            onPaint={(sticker) => painting.paintSticker(sticker, brush)}
          />
          <fieldset class="cube-palette" aria-label={t("Colours")}>
            {[...letters].map((letter) => {
              const remaining = face.stickers.length - (facelets.split(letter).length - 1);
              return (
                <button
                  key={letter}
                  type="button"
                  aria-pressed={letter === brush}
                  onClick={() => setBrush(letter)}
                >
                  <Swatch {...getSwatch(letter)} />
                  <small class={remaining < 0 ? "error" : "muted"}>
                    {remaining < 0
                      ? t("{count} too many", { count: -remaining })
                      : remaining > 0
                        ? t("{count} left", { count: remaining })
                        : t("all placed")}
                  </small>
                </button>
              );
            })}
          </fieldset>
        </div>
        <fieldset class="cube-faces" data-faces={faces.length} aria-label={t("Faces")}>
          {faces.map((option) => {
            const isInvalid = option.stickers.some((index) =>
              validation.invalidStickers.has(index),
            );
            const count = painting.countUnpainted(option);
            return (
              <button
                key={option.letter}
                type="button"
                aria-pressed={option === face}
                onClick={() => selectFace(option)}
              >
                {option.centre !== null && <Swatch colour={getCentreSwatch(option).colour} />}
                {option.name}
                <small class={isInvalid ? "error" : "muted"}>
                  {isInvalid ? t("check") : count ? t("{count} left", { count }) : t("done")}
                </small>
              </button>
            );
          })}
        </fieldset>
        <p class="caption">
          {size &&
            t("If your cube’s colours sit differently, change the colour scheme in Settings.")}{" "}
          <button type="button" class="cube-link" onClick={clearPainting}>
            {t("Start again")}
          </button>
        </p>
      </div>
      <div class="cube-footer">
        <div class="cube-buttons">
          <ValidationStatus validation={validation} />
          {validation.isValid && (
            <button
              type="button"
              class={size === 3 ? undefined : "primary"}
              onClick={() => applyPainting("solve")}
            >
              {t("Solve it")}
            </button>
          )}
          {validation.isValid && size === 3 && (
            <button type="button" class="primary" onClick={() => applyPainting("teach")}>
              {t("Start the lesson")}
            </button>
          )}
          {validation.unpaintedCount > 0 && (
            <button
              type="button"
              class={painting.countUnpainted(face) ? undefined : "primary"}
              disabled={!nextFace}
              onClick={() => selectFace(nextFace)}
            >
              {t("Next face")}
            </button>
          )}
        </div>
      </div>
    </>
  );
}

function ValidationStatus({ validation }: Pick<Props, "validation">) {
  const { error, isValid, unpaintedCount, markedCount } = validation;
  if (error?.status === 400) {
    return (
      <p class="error" role="alert">
        <b>{t("No real puzzle looks like this.")}</b> {error.message}
      </p>
    );
  }
  if (error) return <QueryError query={validation} />;
  return (
    <span class={isValid ? undefined : "muted"} role="status">
      {isValid
        ? t("That is a real puzzle.")
        : unpaintedCount > 0
          ? plural(unpaintedCount, "{count} sticker to go", "{count} stickers to go")
          : markedCount > 0
            ? plural(markedCount, "{count} sticker to check", "{count} stickers to check")
            : t("Checking…")}
    </span>
  );
}

/** Replaces a guide while the user's painting is incomplete or invalid. */
export function UnresolvedPainting({ painting, validation, openTab }: Props) {
  return (
    <div class="cube-body">
      <h2>{t("Finish entering your puzzle first")}</h2>
      <ValidationStatus validation={validation} />
      <div class="row">
        <button type="button" class="primary" onClick={() => openTab("paint")}>
          {t("Go to its colours")}
        </button>
        <button type="button" onClick={() => painting.dismiss()}>
          {t("Use the previous state")}
        </button>
      </div>
    </div>
  );
}
