import type { Session } from "../../api/types.ts";
import { PenaltyButtons } from "../../features/sessions/PenaltyButtons.tsx";
import type { InitialFocus } from "../../features/sessions/SolveDialog.tsx";
import { findEvent } from "../../features/sessions/sync.ts";
import { t } from "../../i18n/index.ts";
import { IconButton } from "../../ui/Icon.tsx";
import { useAction } from "../../ui/useAction.ts";
import { deleteLastSolve, type LastSolve, undoChange, updateLastPenalty } from "./lastSolve.ts";

interface Props {
  solve: LastSolve;
  session: Session;
  onOpen: (initialFocus?: InitialFocus) => void;
}

/** The buttons for the last solve, and its case and phases. */
export function LastSolveActions({ solve, session, onOpen }: Props) {
  const { stored } = solve;
  const details = [stored?.case, ...(stored?.phases ?? [])].filter(Boolean);
  const is3x3 = findEvent(session.event)?.size === 3 && session.kind !== "multi";
  const hasReplay = !!stored?.replay?.moves && !!stored.scramble;
  const deleteSolve = useAction(() => deleteLastSolve(session.id));
  return (
    <>
      <div class="timer-actions">
        <div>
          {is3x3 && hasReplay && (
            <IconButton icon="play" label={t("Replay and stages")} onClick={() => onOpen()} />
          )}
          {is3x3 && !hasReplay && (
            <IconButton
              icon="bulb"
              label={t("What could I have done?")}
              disabled={!stored?.scramble}
              onClick={() => onOpen("analysis")}
            />
          )}
          <IconButton
            icon="comment"
            label={t("Comment (C)")}
            disabled={!stored}
            onClick={() => onOpen("comment")}
          />
        </div>
        <PenaltyButtons
          solve={solve}
          isTimed={session.kind !== "moves"}
          onChange={(update) => updateLastPenalty(session.id, update)}
        />
        <div>
          <IconButton icon="trash" label={t("Delete (Del)")} onClick={deleteSolve} />
          <IconButton icon="undo" label={t("Undo (Z)")} onClick={undoChange} />
        </div>
      </div>
      {details.length > 0 && <p class="timer-details">{details.join("  ·  ")}</p>}
    </>
  );
}
