import { useLayoutEffect, useState } from "preact/hooks";
import { useQuery } from "../../api/useQuery.ts";
import type { Connection } from "../../devices/connection.ts";
import { CubeOrientation } from "../../devices/cubes/orientation.ts";
import type { SmartCube } from "../../devices/cubes/smartCube.ts";
import { t } from "../../i18n/index.ts";
import { Net } from "../../puzzle/Net.tsx";
import { formatTime } from "../../timing/formatTime.ts";
import { Select } from "../../ui/Select.tsx";
import { settings } from "../settings/settings.ts";
import { audioInputId, connectStackmatTimer } from "./activeDevice.ts";

/** Below this amplitude an input counts as silent. */
const SILENCE_LEVEL = 0.005;

export function DeviceDetails({ connection }: { connection: Connection }) {
  const { name, cube, signalLevel, batteryPercent } = connection;
  const percent = batteryPercent?.value;
  return (
    <>
      <p class="row">
        <strong>{name}</strong>
        {percent !== undefined && <span class="muted">{t("Battery {percent}%", { percent })}</span>}
      </p>
      {cube ? <CubeDetails cube={cube} /> : <p role="status">{describeTimer(connection)}</p>}
      {signalLevel && (
        <>
          <label class="field">
            <span>{t("Signal level")}</span>
            <meter value={Math.sqrt(signalLevel.value)} />
          </label>
          <AudioInputSelect />
        </>
      )}
    </>
  );
}

/** Describe a timer's state, or what to check if it sends nothing. */
export function describeTimer({ reading, signalLevel }: Connection) {
  if (!reading?.value) {
    if (!signalLevel) return t("Connected. Waiting for the timer.");
    return signalLevel.value < SILENCE_LEVEL
      ? t("No signal. Switch the timer on, and check the cable and the input.")
      : t("Sound, but no timer data. Check the input, and turn off its audio enhancements.");
  }
  const { status, ms } = reading.value;
  return {
    idle: t("The timer is reset."),
    inspecting: t("The timer is in inspection."),
    holding: t("Hands are on the timer."),
    ready: t("The timer is ready."),
    running: t("The timer is running."),
    stopped: t("The timer stopped at {time}.", { time: formatTime(ms, 3) }),
  }[status];
}

function CubeDetails({ cube }: { cube: SmartCube }) {
  const { colours } = settings.value;
  const [, rerender] = useState({});
  useLayoutEffect(() => {
    const controller = new AbortController();
    cube.addListener(rerender, controller.signal);
    return () => controller.abort();
  }, [cube]);
  const facelets = CubeOrientation.fromColours(cube.puzzle, colours).convertState(cube.facelets);
  return (
    <div class="device-cube">
      <Net puzzle={cube.puzzle.key} facelets={facelets} colours={colours} />
      <p class="caption">{t("If your cube differs from this, solve it and mark it as solved.")}</p>
      <button type="button" onClick={() => cube.markAsSolved()}>
        {t("Mark as solved")}
      </button>
    </div>
  );
}

function AudioInputSelect() {
  const devices = useQuery(() => navigator.mediaDevices.enumerateDevices(), []).value ?? [];
  const inputs = devices
    .filter(({ kind, deviceId }) => kind === "audioinput" && deviceId !== "default")
    .map(({ deviceId, label }) => [deviceId, label] as const);
  return (
    <label class="field">
      <span>{t("Audio input")}</span>
      <Select
        options={[["", t("Default")], ...inputs]}
        value={audioInputId.value}
        onSelect={connectStackmatTimer}
      />
    </label>
  );
}
