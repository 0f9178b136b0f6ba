import { useState } from "preact/hooks";
import type { ImportedSession, ImportReport } from "../../api/types.ts";
import { getEventName, getSessionName } from "../../features/sessions/sync.ts";
import { formatList, formatNumber, plural, t } from "../../i18n/index.ts";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { TableHead } from "../../ui/TableHead.tsx";
import { useAction } from "../../ui/useAction.ts";
import { formatDay } from "./format.ts";

type ConflictPolicy = "keep" | "replace";

interface Props {
  report: ImportReport;
  onImport: (query: { sessions: string; conflicts: ConflictPolicy }) => Promise<void>;
  onCancel: () => void;
}

/** What an import would change, with the choice of sessions and of the conflict policy. */
export function ImportPreview({ report, onImport, onCancel }: Props) {
  const [overrides, setOverrides] = useState<Record<number, boolean>>({});
  const [policy, setPolicy] = useState<ConflictPolicy>("keep");
  const isSelected = (session: ImportedSession) => overrides[session.index] ?? session.selected;
  const selection = report.sessions.filter(isSelected);
  const sumCounts = (field: "added" | "updated" | "known") =>
    selection.reduce((sum, session) => sum + session[field], 0);
  const [added, updated, known] = [sumCounts("added"), sumCounts("updated"), sumCounts("known")];
  const hasChanges =
    added + updated + report.added_algorithms > 0 ||
    selection.some((session) => session.new || session.deleted) ||
    (policy === "replace" && selection.length > 0);
  const importSelection = useAction(() =>
    onImport({ sessions: selection.map(({ index }) => index).join(","), conflicts: policy }),
  );
  const totals = [
    added || report.added_algorithms
      ? plural(added, "{count} new solve", "{count} new solves")
      : t("nothing new"),
    updated ? plural(updated, "{count} update", "{count} updates") : "",
    report.added_algorithms
      ? plural(report.added_algorithms, "{count} algorithm", "{count} algorithms")
      : "",
    known ? t("{count} that you already have", { count: formatNumber(known) }) : "",
  ];
  const importLabel =
    added && !updated ? plural(added, "Add {count} solve", "Add {count} solves") : t("Import");
  return (
    <>
      <p role="status">
        {report.format}: <b>{formatList(totals.filter(Boolean))}</b>
      </p>
      <div class="import-table import-sessions">
        <table>
          <TableHead labels={[t("Session"), t("New"), t("Updated"), t("Known")]} />
          <tbody>
            {report.sessions.map((session) => (
              <tr key={session.index} class={isSelected(session) ? undefined : "muted"}>
                <td>
                  <label>
                    <input
                      type="checkbox"
                      checked={isSelected(session)}
                      onChange={({ currentTarget }) =>
                        setOverrides({ ...overrides, [session.index]: currentTarget.checked })
                      }
                    />
                    <span>
                      {getSessionName(session)}{" "}
                      <span class="caption">
                        {getEventName(session.event)}
                        {session.deleted && ` · ${t("you deleted this session")}`}
                      </span>
                    </span>
                  </label>
                </td>
                <td>{formatNumber(session.added)}</td>
                <td>{formatNumber(session.updated)}</td>
                <td class="muted">{formatNumber(session.known)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {report.conflict_count > 0 && (
        <>
          <Conflicts report={report} />
          <SegmentedControl
            options={{ keep: t("Keep mine"), replace: t("Use the file's") }}
            value={policy}
            onSelect={setPolicy}
          />
        </>
      )}
      {report.ignored_fields.length > 0 && (
        <p class="import-warning">
          {t("Not imported: {fields}.", { fields: formatList(report.ignored_fields) })}
        </p>
      )}
      {report.warnings.map((warning) => (
        <p key={warning} class="import-warning">
          {warning}
        </p>
      ))}
      <div class="actions">
        <button type="button" onClick={onCancel}>
          {t("Cancel")}
        </button>
        <button
          type="button"
          class="primary"
          disabled={!hasChanges || importSelection.isPending}
          onClick={importSelection}
        >
          {importSelection.isPending ? t("Importing…") : importLabel}
        </button>
      </div>
    </>
  );
}

function Conflicts({ report: { conflicts, conflict_count } }: { report: ImportReport }) {
  const omittedCount = conflict_count - conflicts.length;
  return (
    <>
      <h3>
        {plural(
          conflict_count,
          "{count} value was changed both here and in the file",
          "{count} values were changed both here and in the file",
        )}
      </h3>
      <div class="import-table import-conflicts">
        <table>
          <TableHead labels={[t("Solve"), t("Mine"), t("The file's")]} />
          <tbody>
            {conflicts.map(({ session, solve, started_at, local, imported }, index) => (
              <tr key={index}>
                <td>
                  {solve}{" "}
                  <span class="caption">
                    {[session, formatDay(started_at)].filter(Boolean).join(" · ")}
                  </span>
                </td>
                <td>{local || "–"}</td>
                <td>{imported || "–"}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {omittedCount > 0 && (
          <p class="caption">{t("And {count} more.", { count: formatNumber(omittedCount) })}</p>
        )}
      </div>
    </>
  );
}
