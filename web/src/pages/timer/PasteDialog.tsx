import { useState } from "preact/hooks";
import { type ApiError, callApi } from "../../api/client.ts";
import type { Scramble } from "../../api/types.ts";
import { findEvent } from "../../features/sessions/sync.ts";
import { t } from "../../i18n/index.ts";
import type { QueuedScramble, ScrambleQueue } from "../../timing/scrambleQueue.ts";
import { Alert } from "../../ui/Alert.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { getDraft } from "../../ui/drafts.ts";
import { useAction } from "../../ui/useAction.ts";

interface Props {
  queue: ScrambleQueue;
  eventId: string;
  onClose: () => void;
}

const MAX_LINE_COUNT = 500;

export function PasteDialog({ queue, eventId, onClose }: Props) {
  const text = getDraft(`timer.paste.${eventId}`, "");
  const [errorMessage, setErrorMessage] = useState("");
  const isMultiBlind = findEvent(eventId)?.result === "multi";
  const isOneAttempt = isMultiBlind || eventId === "minx";

  const submitScrambles = useAction(async () => {
    const allLines = text.value.split("\n").map((line) => line.trim());
    const lines = allLines.filter(Boolean);
    if (lines.length > MAX_LINE_COUNT) {
      return setErrorMessage(
        t("Paste at most {maximum} lines at a time.", { maximum: MAX_LINE_COUNT }),
      );
    }
    if (isMultiBlind && lines.length < 2) {
      return setErrorMessage(t("Multi-blind takes at least two scrambles, one a line."));
    }
    const scrambles: QueuedScramble[] = [];
    for (const line of isOneAttempt ? [lines.join("\n")] : lines) {
      try {
        scrambles.push({ ...(await parseScramble(line, eventId)), isPasted: true });
      } catch (error) {
        const { isPermanent, message } = error as ApiError;
        if (!isPermanent) throw error;
        const number = allLines.indexOf(line) + 1;
        return setErrorMessage(
          number ? t("Line {number}: {message}", { number, message }) : message,
        );
      }
    }
    queue.insertScrambles(scrambles);
    text.value = "";
    onClose();
  });

  return (
    <Dialog title={t("Your own scrambles")} onClose={onClose}>
      <div class="stack">
        <label class="field">
          <span>
            {isOneAttempt ? t("The lines of one attempt") : t("One a line; they are used in order")}
          </span>
          <textarea
            class="moves"
            rows={6}
            value={text.value}
            readOnly={submitScrambles.isPending}
            autofocus
            autocapitalize="off"
            spellcheck={false}
            aria-invalid={Boolean(errorMessage)}
            onInput={({ currentTarget }) => {
              text.value = currentTarget.value;
              setErrorMessage("");
            }}
          />
        </label>
        <Alert text={errorMessage} />
        <div class="actions">
          <button
            type="button"
            class="primary"
            disabled={!text.value.trim()}
            onClick={submitScrambles}
          >
            {t("Use")}
          </button>
        </div>
      </div>
    </Dialog>
  );
}

/** An imported session can have an unknown event, whose scrambles are used unchecked. */
async function parseScramble(scramble: string, event: string): Promise<Scramble> {
  if (findEvent(event)) return callApi("POST /api/scramble", { body: { event, scramble } });
  return {
    scramble,
    event,
    puzzle: "",
    size: null,
    facelets: "",
    case: null,
    colours: [],
    provisional: false,
    cubes: [],
  };
}
