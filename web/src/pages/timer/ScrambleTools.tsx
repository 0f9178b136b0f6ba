import { useState } from "preact/hooks";
import { buildApiUrl } from "../../api/client.ts";
import type { Session } from "../../api/types.ts";
import { ScrambleAnalysis } from "../../features/analysis/ScrambleAnalysis.tsx";
import { findEvent } from "../../features/sessions/sync.ts";
import { changeSettings, settings } from "../../features/settings/settings.ts";
import { CasePicker } from "../../features/training/CasePicker.tsx";
import { TrainerControls } from "../../features/training/TrainerControls.tsx";
import { t } from "../../i18n/index.ts";
import { FLAT_PUZZLE_IDS, getPuzzleQuery } from "../../puzzle/model/puzzle.ts";
import type { ScrambleQueue } from "../../timing/scrambleQueue.ts";
import { copyText } from "../../ui/clipboard.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { Icon, IconButton, type IconName } from "../../ui/Icon.tsx";
import { buildUrl } from "../../ui/router.ts";
import { Select } from "../../ui/Select.tsx";
import { PasteDialog } from "./PasteDialog.tsx";

export function ScrambleTools({ queue, session }: { queue: ScrambleQueue; session: Session }) {
  const { colours } = settings.value;
  const [dialog, setDialog] = useState<"paste" | "cases" | "analysis">();
  const closeDialog = () => setDialog(undefined);
  const event = findEvent(session.event);
  const scramble = queue.current.value;
  const text = scramble?.scramble ?? "";
  const size = event?.result === "multi" ? undefined : event?.size;
  const puzzle = event?.result === "multi" ? undefined : (size ?? scramble?.puzzle);
  const { cubes: _cubes, adaptive: _adaptive, ...request } = queue.request ?? {};
  const isRandomMove = event?.scrambler === "random-move" || request.moves || request.quarter_turns;
  let method = isRandomMove ? t("Random moves") : t("Random state");
  if (scramble?.provisional) method = t("Random moves, until random states are ready");
  return (
    <>
      <div class="scramble-tools">
        <IconButton
          icon="previous"
          label={t("Previous scramble")}
          disabled={!queue.previous.value.length}
          onClick={() => queue.goToPrevious()}
        />
        <IconButton
          icon="copy"
          label={t("Copy the scramble")}
          disabled={!text}
          onClick={() => copyText(text)}
        />
        <IconButton
          icon="edit"
          label={t("Paste your own scrambles")}
          onClick={() => setDialog("paste")}
        />
        {puzzle && (
          <IconLink
            icon="cube"
            label={FLAT_PUZZLE_IDS.includes(puzzle) ? t("Open in the player") : t("Open in 3D")}
            href={buildUrl("/cube", { ...getPuzzleQuery(puzzle), setup: text })}
          />
        )}
        {size === 3 && (
          <IconButton
            icon="bulb"
            label={t("Shortest crosses and an example solve")}
            disabled={!text}
            onClick={() => setDialog("analysis")}
          />
        )}
        {queue.request && (
          <IconLink
            icon="print"
            label={t("Print a sheet of scrambles")}
            href={buildApiUrl("GET /api/sheet", {
              query: { ...request, event: [session.event], colours: colours.join() },
            })}
            target="_blank"
          />
        )}
        <IconButton
          icon="next"
          label={t("Next scramble")}
          disabled={!scramble}
          onClick={() => queue.goToNext()}
        />
      </div>
      <div class="scramble-details caption">
        {queue.request && <span>{scramble?.isPasted ? t("Your own") : method}</span>}
        {queue.request && event?.note && <span>{event.note}</span>}
        {event?.cases && (
          <TrainerControls
            key={event.id}
            eventId={event.id}
            setId={event.cases}
            scramble={scramble}
            onOpenPicker={() => setDialog("cases")}
          />
        )}
        {event?.id === "333cross" && (
          <NumberSelect name="cross_length" label={t("Moves in the cross")} min={1} max={8} />
        )}
        {event?.result === "multi" && (
          <NumberSelect name="multi_blind_cubes" label={t("Cubes")} min={2} max={100} />
        )}
      </div>
      {dialog === "analysis" && (
        <Dialog title={t("What this scramble offers")} onClose={closeDialog}>
          <ScrambleAnalysis scramble={text} />
        </Dialog>
      )}
      {dialog === "cases" && event?.cases && (
        <Dialog wide title={t("{event} cases", { event: event.label })} onClose={closeDialog}>
          <CasePicker eventId={event.id} setId={event.cases} session={session.id} />
        </Dialog>
      )}
      {dialog === "paste" && (
        <PasteDialog queue={queue} eventId={session.event} onClose={closeDialog} />
      )}
    </>
  );
}

function IconLink(props: { icon: IconName; label: string; href: string; target?: string }) {
  const { icon, label, href, target } = props;
  return (
    <a class="button ghost square" href={href} target={target} aria-label={label} title={label}>
      <Icon name={icon} />
    </a>
  );
}

interface NumberSelectProps {
  name: "cross_length" | "multi_blind_cubes";
  label: string;
  min: number;
  max: number;
}

function NumberSelect({ name, label, min, max }: NumberSelectProps) {
  const numbers = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  return (
    <label class="row">
      {label}
      <Select
        options={numbers.map((number) => [number, String(number)])}
        value={settings.value[name]}
        onSelect={(value) => changeSettings({ [name]: Number(value) })}
      />
    </label>
  );
}
