import { batch, signal } from "@preact/signals";
import { callApi } from "../../api/client.ts";
import type { DetectedImage, ScannedCube } from "../../api/types.ts";
import { FACES } from "../../puzzle/model/puzzle.ts";
import { settings } from "../settings/settings.ts";

/** Indices into `FACES`, in the order in which the user shows the faces. */
export const CAPTURE_ORDER = [2, 1, 5, 4, 0, 3];

export type Corners = [x: number, y: number][];
export interface Photo extends DetectedImage {
  file: Blob;
}

const NO_PHOTOS: (Photo | undefined)[] = Array.from(FACES, () => undefined);

/** The photo of each face. They stay in this page's memory, and are never stored. */
export const photos = signal(NO_PHOTOS);
/** The cube that the photos showed, and whether it has been copied to the painting. */
export const scanResult = signal<(ScannedCube & { isApplied?: boolean }) | undefined>(undefined);

export const findEmptySlot = () => CAPTURE_ORDER.find((slot) => !photos.value[slot]);

export function setPhoto(slot: number, photo: Photo | undefined) {
  photos.value = photos.value.with(slot, photo);
}

export function clearPhotos() {
  batch(() => {
    photos.value = NO_PHOTOS;
    scanResult.value = undefined;
  });
}

/** Find the face in `file` or, with `grid`, read it between the given corners. */
export async function readPhoto(
  file: Blob,
  name: string,
  grid?: { corners: Corners; size: number },
): Promise<Photo> {
  const query = { name, preview: true, corners: grid?.corners.flat(), size: grid?.size };
  return { ...(await callApi("POST /api/scan/face", { body: file, query })), file };
}

/** Read `files` into the slots that their names give, or else from `slot` on in capture order. */
export async function addFiles(files: File[], slot: number) {
  const collator = new Intl.Collator(undefined, { numeric: true });
  const sorted = files.toSorted((a, b) => collator.compare(a.name, b.name));
  const results = await Promise.allSettled(sorted.map((file) => readPhoto(file, file.name)));
  const emptySlots = CAPTURE_ORDER.filter((other) => other !== slot && !photos.value[other]);
  const slots = files.length > emptySlots.length + 1 ? CAPTURE_ORDER : [slot, ...emptySlots];
  const read = results.map((result) => (result.status === "fulfilled" ? result.value : undefined));
  const letters = read.filter((photo) => photo).map((photo) => photo?.named_face);
  const isNamed = letters.every(Boolean) && new Set(letters).size === letters.length;
  for (const [index, photo] of read.entries()) {
    const target = isNamed ? FACES.indexOf(photo?.named_face ?? "") : slots[index];
    if (photo && target !== undefined) setPhoto(target, photo);
  }
  const failure = results.find((result) => result.status === "rejected");
  if (failure) throw failure.reason;
}

export async function assembleCube() {
  const images = photos.value.flatMap((photo) =>
    photo ? [{ name: photo.name, faces: photo.faces }] : [],
  );
  const colours = settings.value.colours.join(",");
  scanResult.value = await callApi("POST /api/scan", { body: { images, colours } });
}

/** Return the size that most photos show. */
export function getLikelySize() {
  const sizes = photos.value.flatMap((photo) => photo?.faces[0]?.size ?? []);
  const countPhotos = (size: number) => sizes.filter((other) => other === size).length;
  return sizes.toSorted((a, b) => countPhotos(b) - countPhotos(a))[0];
}

/** Return the reading of `image` that has the cube's size, or else its best one. */
export const getLikelyFace = ({ faces }: DetectedImage) =>
  faces.find(({ size, score }) => size === getLikelySize() && 4 * score > (faces[0]?.score ?? 0)) ??
  faces[0];
