import "./stages.css";
import { useState } from "preact/hooks";
import { callApi } from "../../../api/client.ts";
import type { Method, MethodSummary, Practice, SessionAnalysis } from "../../../api/types.ts";
import {
  formatDecimal,
  formatLoss,
  formatSeconds,
  METHOD_LABELS,
} from "../../../features/analysis/format.ts";
import { useHistoryQuery } from "../../../features/sessions/sync.ts";
import { formatList, formatNumber, plural, t } from "../../../i18n/index.ts";
import { formatTime } from "../../../timing/formatTime.ts";
import { QueryError } from "../../../ui/QueryError.tsx";
import { buildUrl } from "../../../ui/router.ts";
import { SegmentedControl } from "../../../ui/SegmentedControl.tsx";
import { TableHead } from "../../../ui/TableHead.tsx";
import { PhaseStatistics } from "./PhaseStatistics.tsx";
import { TrendCaption, TrendCells } from "./TrendCells.tsx";

const INITIAL_CASE_COUNT = 5;

const buildTrainerUrl = (train: string, cases: string[]) =>
  buildUrl("/", { train, cases: cases.join() });
const formatRate = (rate: number) => formatDecimal(rate, { style: "percent" });

/** Where the session `id` loses time. Empty if it has no move records and no phases. */
export function StageStatistics({ id }: { id: string }) {
  const query = useHistoryQuery(
    (signal) => callApi("GET /api/sessions/{id}/analysis", { path: { id }, signal }),
    [id],
  );
  if (query.error) return query.error.status ? <QueryError query={query} /> : null;
  if (query.value === undefined) {
    return <p class="progress-status stage-loading">{t("Finding the stages…")}</p>;
  }
  const analysis = query.value;
  return (
    analysis && (
      <>
        <Stages {...analysis} />
        {analysis.phases.length > 0 && <PhaseStatistics {...analysis} />}
      </>
    )
  );
}

function Stages({ methods, unrecognized_count }: SessionAnalysis) {
  const [selected, setSelected] = useState<Method>();
  const summary = methods.find(({ method }) => method === selected) ?? methods[0];
  if (!summary) return null;
  const method = METHOD_LABELS[summary.method];
  return (
    <section class="card stack stage-statistics" aria-label={t("Stages")}>
      <div class="row">
        <h2>
          {plural(
            summary.solve_count,
            "Stages of {count} {method} solve",
            "Stages of {count} {method} solves",
            { method },
          )}
        </h2>
        {methods.length > 1 && (
          <SegmentedControl options={METHOD_LABELS} value={summary.method} onSelect={setSelected} />
        )}
      </div>
      <StageTable {...summary} />
      <TrendCaption trend={summary.stages[0]} />
      {unrecognized_count > 0 && (
        <p class="caption">
          {plural(
            unrecognized_count,
            "{count} move record is unfinished or neither CFOP nor Roux, and is left out.",
            "{count} move records are unfinished or neither CFOP nor Roux, and are left out.",
          )}
        </p>
      )}
      {summary.cases.length > 0 && (
        <>
          <h3>{t("Practise next")}</h3>
          <ol class="stage-practice">
            {summary.practice.map((practice) => (
              <li key={practice.algorithm_set + practice.cause}>
                <div>
                  {describePractice(practice)}
                  <p class="caption">{formatLoss(practice.lost_ms)}</p>
                </div>
                <a class="button" href={buildTrainerUrl(practice.algorithm_set, practice.cases)}>
                  {t("Train")}
                </a>
              </li>
            ))}
          </ol>
          <CaseTable {...summary} />
        </>
      )}
    </section>
  );
}

function describePractice({ cause, cases: ids }: Practice) {
  const cases = formatList(ids);
  if (cause === "looks") return t("Solve {cases} in one look.", { cases });
  if (cause === "recognition") return t("Recognise {cases} sooner.", { cases });
  return t("Execute {cases} faster.", { cases });
}

function StageTable({ stages }: MethodSummary) {
  const details = [t("Recognition"), t("Execution"), t("Turns"), t("TPS")];
  return (
    <div class="stage-scroller">
      <table>
        <TableHead labels={[t("Stage"), t("Mean"), t("Trend"), ...details]} />
        <tbody>
          {stages.map((stage) => (
            <tr key={stage.name}>
              <th scope="row">
                {stage.label}
                {stage.two_look_rate > 0 && (
                  <p class="caption">
                    {t("{rate} two-look", { rate: formatRate(stage.two_look_rate) })}
                  </p>
                )}
              </th>
              <TrendCells {...stage} />
              <td>{formatSeconds(stage.recognition_ms)}</td>
              <td>{formatSeconds(stage.execution_ms)}</td>
              <td>{formatDecimal(stage.turn_count)}</td>
              <td>{stage.tps && formatDecimal(stage.tps)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function CaseTable({ cases }: MethodSummary) {
  const [isExpanded, setExpanded] = useState(false);
  return (
    <>
      <h3>{t("Cases by time lost")}</h3>
      <table>
        <TableHead
          labels={[t("Case"), t("Count"), t("Mean"), t("Your median"), t("Loss per solve")]}
        />
        <tbody>
          {cases.slice(0, isExpanded ? undefined : INITIAL_CASE_COUNT).map((loss) => (
            <tr key={loss.case}>
              <th scope="row">
                <a
                  href={buildTrainerUrl(loss.algorithm_set, [loss.case])}
                  title={t("Train this case")}
                >
                  {loss.case}
                </a>
              </th>
              <td>{formatNumber(loss.count)}</td>
              <td>{formatSeconds(loss.mean_ms)}</td>
              <td>{formatSeconds(loss.median_ms)}</td>
              <td>{formatTime(loss.lost_ms, 3)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {cases.length > INITIAL_CASE_COUNT && (
        <button type="button" class="ghost" onClick={() => setExpanded(!isExpanded)}>
          {isExpanded ? t("Show fewer cases") : t("Show all cases")}
        </button>
      )}
    </>
  );
}
