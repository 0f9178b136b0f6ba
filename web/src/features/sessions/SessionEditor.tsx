import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { callApi } from "../../api/client.ts";
import type { Session } from "../../api/types.ts";
import { t } from "../../i18n/index.ts";
import { ConfirmDialog } from "../../ui/ConfirmDialog.tsx";
import { getDraft } from "../../ui/drafts.ts";
import { Icon } from "../../ui/Icon.tsx";
import { useAction } from "../../ui/useAction.ts";
import { EventSelect } from "./EventSelect.tsx";
import { SessionPicker } from "./SessionPicker.tsx";
import {
  findEvent,
  getDefaultSessionName,
  getEventName,
  getSessionName,
  sessionList,
} from "./sync.ts";
import { offerUndo } from "./undo.ts";

interface EditorProps {
  session: Session;
  onMerged: (targetId: string) => void;
  onDone: () => void;
}

export function SessionEditor({ session, onMerged, onDone }: EditorProps) {
  const path = { id: session.id };
  const mergeTargets = sessionList.value.filter(
    ({ id, event }) => id !== session.id && event === session.event,
  );
  const saveSession = async (name: string, event: string) => {
    const { undo } = await callApi("PATCH /api/sessions/{id}", { path, body: { name, event } });
    await offerUndo(undo);
    onDone();
  };
  const mergeSession = async ({ id }: Session) => {
    const change = await callApi("POST /api/sessions/{id}/merge", { path, body: { into: id } });
    onMerged(id);
    await offerUndo(change);
    onDone();
  };
  const deleteSession = useAction(async () => {
    await offerUndo(await callApi("DELETE /api/sessions/{id}", { path }));
    onDone();
  });
  return (
    <div class="stack session-editor">
      <SessionForm
        session={session}
        submitLabel={t("Save")}
        onSubmit={saveSession}
        onCancel={onDone}
      />
      <div class="row">
        <SessionPicker
          label={t("Merge into…")}
          title={t("Merge “{name}” into", { name: getSessionName(session) })}
          sessions={mergeTargets}
          onSelect={mergeSession}
        />
        <button type="button" class="danger" onClick={deleteSession}>
          <Icon name="trash" /> {t("Delete")}
        </button>
      </div>
    </div>
  );
}

interface FormProps {
  session: Session;
  submitLabel: string;
  onSubmit: (name: string, event: string) => Promise<void>;
  onCancel: () => void;
}

/** A session's name and event. Asks for confirmation if the event has another kind of result. */
export function SessionForm({ session, submitLabel, onSubmit, onCancel }: FormProps) {
  const draft = getDraft<{ name?: string; event?: string }>(`session.${session.id}`, {});
  const { name, event } = { ...session, name: getSessionName(session), ...draft.value };
  const editDraft = (fields: typeof draft.value) => {
    draft.value = { ...draft.value, ...fields };
  };
  const nameInput = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => nameInput.current?.focus(), []);

  const [isConfirming, setConfirming] = useState(false);
  const changesKind = session.count > 0 && (findEvent(event)?.result ?? "time") !== session.kind;
  const saveDraft = async () => {
    const isUnchanged = name === getSessionName(session); // which may be a translation
    const storedName = isUnchanged ? session.name : name.trim();
    await onSubmit(storedName || getDefaultSessionName(event), event);
    draft.value = {};
  };
  const submitForm = useAction(() => (changesKind ? setConfirming(true) : saveDraft()));
  const discardDraft = () => {
    draft.value = {};
    onCancel();
  };
  return (
    <form
      class="row session-form"
      onSubmit={(submitEvent) => {
        submitEvent.preventDefault();
        submitForm();
      }}
    >
      <input
        ref={nameInput}
        aria-label={t("Name")}
        placeholder={t("Name")}
        value={name}
        onInput={({ currentTarget }) => editDraft({ name: currentTarget.value })}
      />
      <EventSelect value={event} onSelect={(event) => editDraft({ event })} />
      <button type="button" onClick={discardDraft}>
        {t("Cancel")}
      </button>
      <button type="submit" class="primary">
        {submitLabel}
      </button>
      {isConfirming && (
        <ConfirmDialog
          title={t("Change the kind of result?")}
          message={t(
            "This session's solves will be scored as {target}, not as {source}. Its averages and records will change, and solves that lack that kind of result will not count.",
            { source: getEventName(session.event), target: getEventName(event) },
          )}
          confirmLabel={t("Change event")}
          onConfirm={saveDraft}
          onClose={() => setConfirming(false)}
        />
      )}
    </form>
  );
}
