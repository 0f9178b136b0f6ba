import "./devices.css";
import type { Session } from "../../../api/types.ts";
import type { CubeInput } from "../../../devices/cubes/cubeInput.ts";
import { connection, usesVirtualCube } from "../../../features/devices/activeDevice.ts";
import { describeTimer } from "../../../features/devices/DeviceDetails.tsx";
import { findEvent } from "../../../features/sessions/sync.ts";
import { t, tJsx } from "../../../i18n/index.ts";
import { FACES } from "../../../puzzle/model/puzzle.ts";
import { Select } from "../../../ui/Select.tsx";
import { getVirtualSize, solveProblem, trainingTopFace } from "./useDeviceInput.ts";

interface Props {
  session: Session;
  cubeInput?: CubeInput;
}

/** What to do next with the active device. Without a device it renders nothing. */
export function DeviceStatus({ session, cubeInput }: Props) {
  const device = connection.value;
  const isVirtualCubeUnusable = usesVirtualCube.value && !getVirtualSize(session);
  if (!device && !isVirtualCubeUnusable) return null;
  return (
    <div class="device-status" role="status" aria-label={t("Device")}>
      {cubeInput ? (
        <>
          <ScramblePrompt cubeInput={cubeInput} onReset={() => device?.cube?.markAsSolved()} />
          <OrientationPrompt
            faces={cubeInput.orientation.faces}
            isEditable={findEvent(session.event)?.training}
          />
        </>
      ) : device?.reading ? (
        <p>{describeTimer(device)}</p>
      ) : (
        <p>{t("This cube cannot time this event or scramble. Use the keyboard or touch.")}</p>
      )}
      {device?.cube && solveProblem.value && (
        <p class="error">
          {solveProblem.value === "unsolved"
            ? t("The cube was not solved, so the last solve is a DNF.")
            : t("Turns were lost, so the last solve was cancelled.")}
        </p>
      )}
    </div>
  );
}

function ScramblePrompt({ cubeInput, onReset }: { cubeInput: CubeInput; onReset: () => void }) {
  const progress = cubeInput.progress.value;
  if (progress.status === "scrambled") {
    return <p class="device-ready">{t("Scrambled. Your first turn starts the clock.")}</p>;
  }
  if (progress.status === "unknown") {
    return (
      <p>
        {t("Solve the cube to start the scramble.")}{" "}
        <button type="button" onClick={onReset}>
          {t("Mark as solved")}
        </button>
      </p>
    );
  }
  if (!progress.correction.length) return <p>{t("Follow the scramble on your cube.")}</p>;
  const moves = <strong class="device-correction">{progress.correction.join(" ")}</strong>;
  return <p>{tJsx("Wrong turn. Undo it with {moves}", { moves })}</p>;
}

function OrientationPrompt({ faces, isEditable }: { faces: string; isEditable?: boolean }) {
  const names = [t("white"), t("red"), t("green"), t("yellow"), t("orange"), t("blue")];
  const getName = (index: number) => names[FACES.indexOf(faces.charAt(index))];
  const top = isEditable ? (
    <Select
      label={t("Top colour")}
      options={names.map((name, index) => [FACES.charAt(index), name])}
      value={faces[0]}
      onSelect={(face) => {
        trainingTopFace.value = face;
      }}
    />
  ) : (
    getName(0)
  );
  return (
    <p class="caption">
      {tJsx("Hold {top} on top, {front} facing you", { top, front: getName(2) })}
    </p>
  );
}
