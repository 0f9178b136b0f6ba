import { useState } from "preact/hooks";
import { parseAddress } from "../../devices/bluetooth/address.ts";
import { t } from "../../i18n/index.ts";
import { Alert } from "../../ui/Alert.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { ignoreRepeatedClicks } from "../../ui/doubleClickGuard.ts";
import { Progress } from "../../ui/Progress.tsx";
import {
  addressPrompt,
  connectBluetoothDevice,
  connection,
  connectionError,
  connectStackmatTimer,
  disconnectDevice,
  isConnecting,
  selectVirtualCube,
  usesVirtualCube,
} from "./activeDevice.ts";
import { DeviceDetails } from "./DeviceDetails.tsx";

export function DevicesDialog({ onClose }: { onClose: () => void }) {
  const isActive = connection.value || isConnecting.value || usesVirtualCube.value;
  return (
    <Dialog title={t("Cubes and timers")} onClose={onClose}>
      <div class="stack" onClickCapture={ignoreRepeatedClicks}>
        <Alert text={connectionError.value} />
        {!isActive && <DeviceChoices onClose={onClose} />}
        {addressPrompt.value ? (
          <AddressForm {...addressPrompt.value} />
        ) : (
          isConnecting.value && <Progress label={t("Connecting. Turn a face to wake a cube.")} />
        )}
        {connection.value && <DeviceDetails connection={connection.value} />}
        {usesVirtualCube.value && <p>{t("The timer uses the virtual cube.")}</p>}
        {isActive && (
          <div class="actions">
            <button type="button" onClick={disconnectDevice}>
              {isConnecting.value ? t("Cancel") : t("Disconnect")}
            </button>
            {!isConnecting.value && (
              <button type="button" class="primary" onClick={onClose}>
                {t("Done")}
              </button>
            )}
          </div>
        )}
      </div>
    </Dialog>
  );
}

function DeviceChoices({ onClose }: { onClose: () => void }) {
  const insecure = t("Needs a secure address. Open Cubewright on the computer that runs it.");
  const noBluetooth = t(
    "This browser has no Web Bluetooth. Use Chrome or Edge. On Linux, enable chrome://flags/#enable-experimental-web-platform-features.",
  );
  const getLimitation = (isAvailable: unknown, text: string) =>
    !isSecureContext ? insecure : isAvailable ? undefined : text;
  const choices = [
    {
      label: t("Bluetooth cube or timer"),
      detail: t("GAN, MoYu, QiYi, GoCube, Rubik's Connected and Giiker cubes; GAN and QiYi timers"),
      limitation: getLimitation(navigator.bluetooth, noBluetooth),
      onSelect: connectBluetoothDevice,
    },
    {
      label: t("Stackmat"),
      detail: t("Through a cable to the microphone input"),
      limitation: getLimitation(
        navigator.mediaDevices && globalThis.AudioWorkletNode,
        t("This browser cannot read an audio input."),
      ),
      onSelect: () => connectStackmatTimer(),
    },
    {
      label: t("Virtual cube"),
      detail: t("Solve on the screen, with the keyboard"),
      limitation: undefined,
      onSelect() {
        selectVirtualCube();
        onClose();
      },
    },
  ];
  return (
    <>
      {choices.map(({ label, detail, limitation, onSelect }) => (
        <div key={label} class="device-choice">
          <button type="button" class="option-button" disabled={!!limitation} onClick={onSelect}>
            <strong>{label}</strong>
            <span class="muted">{detail}</span>
          </button>
          {limitation && <p class="caption">{limitation}</p>}
        </div>
      ))}
      {choices.some(({ limitation }) => limitation) && (
        <p class="muted">{t("The keyboard, touch, typed times and the virtual cube work here.")}</p>
      )}
    </>
  );
}

function AddressForm({ name, rejected, onSubmit }: NonNullable<typeof addressPrompt.value>) {
  const [text, setText] = useState(rejected?.match(/../g)?.join(":") ?? "");
  const [error, setError] = useState(rejected && t("The cube did not answer to this address."));
  function submitAddress(event: Event) {
    event.preventDefault();
    const address = parseAddress(text);
    if (address) onSubmit(address);
    else setError(t("A MAC address has 12 hexadecimal digits, such as AB:12:34:5C:DE:F6."));
  }
  return (
    <form class="stack" onSubmit={submitAddress}>
      <p>
        {t(
          "{name} needs its MAC address, which this browser hides. Find it in the maker's app, or at chrome://bluetooth-internals/#devices.",
          { name },
        )}
      </p>
      <label class="field">
        <span>{t("MAC address")}</span>
        <input
          value={text}
          autofocus
          autocomplete="off"
          spellcheck={false}
          aria-invalid={Boolean(error)}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <Alert text={error} />
      <button type="submit" class="primary">
        {t("Use this address")}
      </button>
    </form>
  );
}
