import { useRef, useState } from "preact/hooks";
import { t } from "../../i18n/index.ts";
import { SIZES } from "../../puzzle/model/puzzle.ts";
import { Select } from "../../ui/Select.tsx";
import { GridOverlay } from "./GridOverlay.tsx";
import { type Corners, getLikelyFace, getLikelySize, type Photo } from "./session.ts";

const KEY_STEP = 0.01;
const KEY_DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const DEFAULT_CORNERS: Corners = [
  [0.3, 0.3],
  [0.7, 0.3],
  [0.7, 0.7],
  [0.3, 0.7],
];

interface Props {
  photo: Photo;
  defaultSize: number;
  isBusy: boolean;
  onApply: (grid: { corners: Corners; size: number }) => void;
}

const clampFraction = (value: number) => Math.min(1, Math.max(0, value));

/** A photo with four handles, which the user drags or moves with the arrow keys. */
export function CornerEditor({ photo, defaultSize, isBusy, onApply }: Props) {
  const [corners, setCorners] = useState(getLikelyFace(photo)?.corners ?? DEFAULT_CORNERS);
  const [size, setSize] = useState(getLikelySize() ?? defaultSize);
  const image = useRef<HTMLImageElement>(null);
  const moveCorner = (index: number, x: number, y: number) =>
    setCorners((current) => current.with(index, [clampFraction(x), clampFraction(y)]));
  return (
    <>
      <div class="scan-frame">
        <img ref={image} src={photo.preview ?? ""} alt={photo.name} draggable={false} />
        <GridOverlay corners={corners} size={size} />
        {corners.map(([x, y], index) => (
          <button
            key={index}
            type="button"
            class="scan-handle"
            aria-label={t("Corner {number}", { number: index + 1 })}
            style={{ left: `${100 * clampFraction(x)}%`, top: `${100 * clampFraction(y)}%` }}
            onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
            onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
              const box = image.current?.getBoundingClientRect();
              if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
              moveCorner(index, (clientX - box.x) / box.width, (clientY - box.y) / box.height);
            }}
            onKeyDown={(event) => {
              const direction = KEY_DIRECTIONS[event.key];
              if (!direction) return;
              event.preventDefault();
              moveCorner(index, x + KEY_STEP * direction[0], y + KEY_STEP * direction[1]);
            }}
          />
        ))}
      </div>
      <div class="row">
        <Select
          label={t("Cube size")}
          options={SIZES.map((option) => [option, `${option}x${option}`])}
          value={size}
          onSelect={(option) => setSize(Number(option))}
        />
        <button
          type="button"
          class="primary"
          disabled={isBusy}
          onClick={() => onApply({ corners, size })}
        >
          {t("Use these corners")}
        </button>
      </div>
    </>
  );
}
