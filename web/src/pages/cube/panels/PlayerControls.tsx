import { t } from "../../../i18n/index.ts";
import { ToolButton } from "../ToolButton.tsx";

interface Props {
  index: number;
  moveCount: number;
  isPlaying: boolean;
  seek: (index: number) => void;
  stepBy: (moveCount: number) => void;
  play: () => void;
  pause: () => void;
}

export function PlayerControls({ index, moveCount, isPlaying, seek, stepBy, play, pause }: Props) {
  return (
    <fieldset class="cube-footer" disabled={!moveCount} aria-label={t("Player")}>
      <div class="cube-seek-bar">
        <input
          type="range"
          aria-label={t("Moves made")}
          max={moveCount}
          value={index}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
        <span class="caption">{`${Math.min(index, moveCount)} / ${moveCount}`}</span>
      </div>
      <div class="cube-buttons icons">
        <ToolButton icon="first" label={t("To the start")} onClick={() => seek(0)} />
        <ToolButton icon="previous" label={t("Back one move")} onClick={() => stepBy(-1)} />
        {isPlaying ? (
          <ToolButton primary icon="pause" label={t("Pause")} onClick={pause} />
        ) : (
          <ToolButton primary icon="play" label={t("Play")} onClick={play} />
        )}
        <ToolButton icon="next" label={t("Next move")} onClick={() => stepBy(1)} />
        <ToolButton icon="last" label={t("To the end")} onClick={() => seek(moveCount)} />
      </div>
    </fieldset>
  );
}
