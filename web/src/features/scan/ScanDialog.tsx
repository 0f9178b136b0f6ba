import { useSignal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { t } from "../../i18n/index.ts";
import { Alert } from "../../ui/Alert.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Camera, hasLiveCamera } from "./Camera.tsx";
import { CornerEditor } from "./CornerEditor.tsx";
import { GridOverlay } from "./GridOverlay.tsx";
import {
  addFiles,
  assembleCube,
  CAPTURE_ORDER,
  clearPhotos,
  findEmptySlot,
  getLikelyFace,
  type Photo,
  photos,
  readPhoto,
  setPhoto,
} from "./session.ts";

const FILE_TYPES = "image/jpeg,image/png,image/webp,image/heic,image/heif,.heic,.heif";

/** For the faces U R F D L B: the name, and how to show it after the previous one. */
const getSteps = () => [
  [t("top"), t("Go back to the front, then show the top, with the front below it.")],
  [t("right"), t("Turn the cube a quarter turn to show the next side. Keep the same top.")],
  [t("front"), t("Show any face of your cube, upright. This is its front.")],
  [t("bottom"), t("Go back to the front, then show the bottom, with the front above it.")],
  [t("left"), t("Turn it the same way once more to show the last side.")],
  [t("back"), t("Turn it the same way again to show the back.")],
];

export interface ScanRequest {
  useCamera?: boolean;
  slot?: number;
}

interface Props extends ScanRequest {
  size: number;
  onClose: () => void;
}

/** Collects a photo of each face, and closes when the six have been read as a cube. */
export function ScanDialog({ size, onClose, ...request }: Props) {
  const selectedSlot = useSignal(request.slot ?? findEmptySlot() ?? 2);
  const isBusy = useSignal(false);
  const [useCamera, setUseCamera] = useState(!!request.useCamera);
  const [error, setError] = useState("");
  const slot = selectedSlot.value;
  const photo = photos.value[slot];
  const [faceName = "", instruction] = getSteps()[slot] ?? [];

  /** Run `change`, then go to the next face that needs attention, or read the cube. */
  const updatePhotos = async (change?: () => Promise<unknown>) => {
    if (isBusy.peek()) return;
    isBusy.value = true;
    setError("");
    try {
      await change?.();
      if (findPendingSlot() === undefined) {
        await assembleCube();
        onClose();
      }
    } catch (failure) {
      setError((failure as Error).message);
    }
    selectedSlot.value = findPendingSlot() ?? selectedSlot.value;
    isBusy.value = false;
  };
  const replacePhoto = (...source: Parameters<typeof readPhoto>) =>
    updatePhotos(async () => setPhoto(slot, await readPhoto(...source)));
  const readFiles = (files: File[]) => {
    if (files.length <= CAPTURE_ORDER.length) updatePhotos(() => addFiles(files, slot));
    else setError(t("Choose six photos, one of each face, not {count}.", { count: files.length }));
  };
  const startAgain = () => {
    clearPhotos();
    setError("");
    selectedSlot.value = findEmptySlot() ?? slot;
  };

  return (
    <Dialog title={t("Scan your cube")} onClose={onClose}>
      <div class="scan-dialog" aria-busy={isBusy.value}>
        <fieldset class="scan-slots" aria-label={t("Photos")}>
          {CAPTURE_ORDER.map((option) => (
            <button
              key={option}
              type="button"
              aria-pressed={option === slot}
              onClick={() => {
                selectedSlot.value = option;
              }}
            >
              <Thumbnail photo={photos.value[option]} />
              {getSteps()[option]?.[0]}
            </button>
          ))}
        </fieldset>
        <p class="scan-instruction" aria-live="polite">
          {!photo
            ? instruction
            : photo.faces.length
              ? t("Drag the corners onto the face, or retake the photo.")
              : t("No cube was found in {name}. Drag the corners onto the face, or retake it.", {
                  name: photo.name,
                })}
        </p>
        <Alert text={error} />
        {photo && (
          <CornerEditor
            key={photo.preview}
            photo={photo}
            defaultSize={size}
            isBusy={isBusy.value}
            onApply={(grid) => replacePhoto(photo.file, photo.name, grid)}
          />
        )}
        {!photo && useCamera && (
          <Camera
            onCapture={(frame) => replacePhoto(frame, t("the {face} photo", { face: faceName }))}
            onFailure={(message) => {
              setUseCamera(false);
              setError(message);
            }}
          />
        )}
        <div class="row">
          {photo ? (
            <button type="button" onClick={() => setPhoto(slot, undefined)}>
              {t("Retake")}
            </button>
          ) : (
            <>
              {!useCamera && hasLiveCamera() && (
                <button type="button" onClick={() => setUseCamera(true)}>
                  {t("Use the camera")}
                </button>
              )}
              {!hasLiveCamera() && (
                <FileButton label={t("Take a photo")} capture onFiles={readFiles} />
              )}
              <FileButton label={t("Choose photos")} onFiles={readFiles} />
            </>
          )}
          {photos.value.some(Boolean) && (
            <button type="button" disabled={isBusy.value} onClick={startAgain}>
              {t("Start again")}
            </button>
          )}
          {findPendingSlot() === undefined && (
            <button type="button" disabled={isBusy.value} onClick={() => updatePhotos()}>
              {t("Read the cube")}
            </button>
          )}
        </div>
        <p class="caption" role="status">
          {isBusy.value ? t("Reading…") : t("Photos are read by Cubewright, and are not stored.")}
        </p>
      </div>
    </Dialog>
  );
}

const findPendingSlot = () =>
  CAPTURE_ORDER.find((slot) => photos.value[slot]?.faces.length === 0) ?? findEmptySlot();

export function Thumbnail({ photo }: { photo?: Photo }) {
  const face = photo && getLikelyFace(photo);
  return (
    <span class="scan-thumbnail">
      {photo && (
        <span class="scan-frame">
          <img src={photo.preview ?? ""} alt="" />
          {face && <GridOverlay corners={face.corners} size={face.size} />}
        </span>
      )}
    </span>
  );
}

interface FileButtonProps {
  label: string;
  /** Open a phone's camera app, which needs no secure context. */
  capture?: boolean;
  onFiles: (files: File[]) => void;
}

function FileButton({ label, capture, onFiles }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        class={capture ? "primary" : undefined}
        onClick={() => input.current?.click()}
      >
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={capture ? "image/*" : FILE_TYPES}
        capture={capture ? "environment" : undefined}
        multiple={!capture}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onFiles([...currentTarget.files]);
          currentTarget.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );
}
