import "./scan.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../i18n/index.ts";
import type { Painting } from "../../puzzle/model/painting.ts";
import { FACES } from "../../puzzle/model/puzzle.ts";
import { buildUrl, navigate } from "../../ui/router.ts";
import { hasLiveCamera } from "./Camera.tsx";
import { ScanDialog, type ScanRequest, Thumbnail } from "./ScanDialog.tsx";
import { clearPhotos, photos, scanResult } from "./session.ts";

interface Props {
  size: number;
  painting: Painting;
  /** The letter of the face that the editor shows. */
  face: string;
}

/** Fills a cube's painting from photos, and says which of its stickers to check. */
export function ScanPanel({ size, painting, face }: Props) {
  const [request, setRequest] = useState<ScanRequest>();
  const result = scanResult.value;
  useLayoutEffect(() => {
    if (!result || result.isApplied) return;
    if (result.size !== size) {
      navigate(buildUrl("/cube", { size: result.size, tab: "paint" }));
      return;
    }
    painting.setFacelets(result.facelets, result.uncertain_facelets);
    scanResult.value = { ...result, isApplied: true };
  }, [result]);

  const startScan = (useCamera: boolean) => {
    if (result) clearPhotos(); // an unfinished scan continues instead
    setRequest({ useCamera });
  };
  const isCurrent = result?.size === size && painting.draft.value;
  const slot = isCurrent ? result.image_indices[FACES.indexOf(face)] : undefined;
  return (
    <div class="scan-panel">
      <div class="row">
        {hasLiveCamera() && (
          <button type="button" onClick={() => startScan(true)}>
            {t("Camera scan")}
          </button>
        )}
        <button type="button" onClick={() => startScan(false)}>
          {t("Photo scan")}
        </button>
        {slot !== undefined && (
          <button type="button" onClick={() => setRequest({ slot })}>
            <Thumbnail photo={photos.value[slot]} />
            {t("Retake or adjust this face")}
          </button>
        )}
      </div>
      {painting.marked.value.size > 0 && (
        <div class="scan-notice" role="status">
          <p>
            <b>{t("Compare the marked stickers with your cube.")}</b>{" "}
            {isCurrent && t("The scan reported: {warning}.", { warning: result.warning ?? "" })}
          </p>
          <button type="button" onClick={() => painting.clearMarks()}>
            {t("They are right")}
          </button>
        </div>
      )}
      {request && <ScanDialog {...request} size={size} onClose={() => setRequest(undefined)} />}
    </div>
  );
}
