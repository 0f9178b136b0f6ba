import { useState } from "preact/hooks";
import type { Session } from "../../api/types.ts";
import { SessionsDialog } from "../../features/sessions/SessionsDialog.tsx";
import { formatSessionName, selectSession, sessionList } from "../../features/sessions/sync.ts";
import { formatNumber, t } from "../../i18n/index.ts";
import { setSearchParams } from "../../ui/router.ts";
import { Select } from "../../ui/Select.tsx";
import { ExportDialog } from "./ExportDialog.tsx";

/** Select a session and reset the page number, search and zoom. */
export function showSession(id: string) {
  setSearchParams({ page: null, search: null, first: null, last: null });
  selectSession(id);
}

export function Toolbar({ session, onImport }: { session: Session; onImport: () => void }) {
  const [dialog, setDialog] = useState<"sessions" | "export">();
  const closeDialog = () => setDialog(undefined);
  return (
    <div class="history-toolbar">
      <div>
        <Select
          label={t("Session")}
          options={sessionList.value.map((each) => [
            each.id,
            `${formatSessionName(each)} (${formatNumber(each.count)})`,
          ])}
          value={session.id}
          onSelect={showSession}
        />
        <button type="button" onClick={() => setDialog("sessions")}>
          {t("Sessions…")}
        </button>
      </div>
      <div>
        <button type="button" onClick={onImport}>
          {t("Import…")}
        </button>
        <button type="button" onClick={() => setDialog("export")}>
          {t("Export…")}
        </button>
      </div>
      {dialog === "sessions" && (
        <SessionsDialog current={session} onSelect={showSession} onClose={closeDialog} />
      )}
      {dialog === "export" && <ExportDialog session={session} onClose={closeDialog} />}
    </div>
  );
}
