import { useMemo, useState } from "preact/hooks";
import uPlot from "uplot";
import { callApi } from "../../api/client.ts";
import type { RecordList, Session } from "../../api/types.ts";
import { getEventName, sessionList, useHistoryQuery } from "../../features/sessions/sync.ts";
import { formatNumber, t } from "../../i18n/index.ts";
import { translateStatistic } from "../../timing/summary.ts";
import { QueryError } from "../../ui/QueryError.tsx";
import { setSearchParams, useSearchParams } from "../../ui/router.ts";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { formatDay, type Unit } from "./format.ts";
import { createAxis, createResultAxis, getCssVariable, Plot } from "./Plot.tsx";

interface Props {
  session: Session;
  onOpen: (size: number, end: number, sessionId: string) => void;
}

/** The ten best results of each statistic, or the progression of personal bests. */
export function Records({ session, onOpen }: Props) {
  const isProgress = useSearchParams().has("progress");
  const view = isProgress ? "progress" : "top";
  const [isWholeEvent, setWholeEvent] = useState(false);
  const hasOtherSessions = sessionList.value.some(
    ({ id, event, count }) => id !== session.id && event === session.event && count,
  );
  const request = { path: { id: session.id }, query: { whole_event: isWholeEvent } };
  const query = useHistoryQuery(
    (signal) => callApi("GET /api/sessions/{id}/records", { ...request, signal }),
    [isWholeEvent],
  );
  const records = query.value;
  const getListLabel = (statistic: string) =>
    isProgress
      ? t("Personal best {statistic}", { statistic })
      : t("Best {statistic}", { statistic });
  return (
    <section class="card" aria-labelledby="history-records">
      <header>
        <h2 id="history-records">{t("Records")}</h2>
        {hasOtherSessions && (
          <label class="row caption">
            <input
              type="checkbox"
              checked={isWholeEvent}
              onChange={() => setWholeEvent(!isWholeEvent)}
            />
            {t("Of all {event} sessions", { event: getEventName(session.event) })}
          </label>
        )}
        <SegmentedControl
          options={{ top: t("Ten best"), progress: t("Over time") }}
          value={view}
          onSelect={(value) => setSearchParams({ progress: value === "progress" ? 1 : null })}
        />
      </header>
      <QueryError query={query} />
      {isProgress && records && session.kind !== "multi" && (
        <ProgressChart
          hasSolveNumbers={!isWholeEvent}
          lists={records.progress}
          unit={session.kind === "time" ? "s" : "moves"}
        />
      )}
      <div class="history-records">
        {records?.[view].map(({ label, size, entries }) => (
          <div key={label}>
            <h3 class="caption" style={{ borderColor: isProgress ? `var(--${label})` : "" }}>
              {translateStatistic(label)}
            </h3>
            {!entries.length && <p class="muted">{t("None yet")}</p>}
            <ol aria-label={getListLabel(translateStatistic(label))}>
              {(isProgress ? entries.toReversed() : entries).map(
                ({ text, session, end, started_at }) => (
                  <li key={`${session} ${end}`}>
                    <button type="button" class="ghost" onClick={() => onOpen(size, end, session)}>
                      <b>{text}</b>
                      <span>{formatDay(started_at) || `#${formatNumber(end)}`}</span>
                    </button>
                  </li>
                ),
              )}
            </ol>
          </div>
        ))}
      </div>
    </section>
  );
}

interface ChartProps {
  lists: RecordList[];
  unit: Unit;
  hasSolveNumbers: boolean;
}

/** A step chart of personal bests, by date or, if dates are missing or unordered, by solve. */
function ProgressChart({ lists, unit, hasSolveNumbers }: ChartProps) {
  const filledLists = lists.filter(({ entries }) => entries.length);
  const isDated = filledLists.every(({ entries }) =>
    entries.every(
      ({ started_at }, index) => (started_at ?? 0) > (entries[index - 1]?.started_at ?? 0),
    ),
  );
  const data = useMemo(() => {
    const tables = filledLists.map(
      ({ entries }): uPlot.AlignedData => [
        entries.map(({ started_at, end }) => (isDated ? (started_at ?? 0) / 1000 : end)),
        entries.map(({ value }) => (value ?? 0) / 1000),
      ],
    );
    const [xValues = [], ...lines] = tables.length ? uPlot.join(tables) : [];
    return [xValues, ...lines.map((line) => fillForward(Array.from(line)))] as uPlot.AlignedData;
  }, [lists]);
  if (data[0].length < 2 || !(isDated || hasSolveNumbers)) return null;
  const createOptions = () =>
    ({
      scales: { x: { time: isDated } },
      axes: [
        createAxis({
          grid: { show: false },
          space: 110,
          size: 28,
          values: (_, ticks) => (isDated ? formatDateTicks(ticks) : ticks.map(formatNumber)),
        }),
        createResultAxis(unit),
      ],
      series: [
        {},
        ...filledLists.map(({ label }) => ({
          stroke: getCssVariable(label),
          width: 2,
          paths: uPlot.paths.stepped?.({ align: 1 }),
          points: { show: false },
        })),
      ],
      cursor: { show: false },
    }) satisfies Partial<uPlot.Options>;
  return <Plot label={t("Personal bests over time")} data={data} createOptions={createOptions} />;
}

/** Replace each missing value with the last value before it. */
function fillForward(values: (number | null | undefined)[]) {
  let lastValue: number | null = null;
  return values.map((value) => {
    lastValue = value ?? lastValue;
    return lastValue;
  });
}

/** Format `ticks` (seconds since the epoch), labelling only the first of each day. */
const formatDateTicks = (ticks: number[]) =>
  ticks
    .map((tick) => formatDay(tick * 1000))
    .map((label, index, labels) => (label === labels[index - 1] ? "" : label));
