import { useMemo, useState } from "preact/hooks";
import type uPlot from "uplot";
import { callApi } from "../../api/client.ts";
import type { Session } from "../../api/types.ts";
import { useHistoryQuery } from "../../features/sessions/sync.ts";
import { settings } from "../../features/settings/settings.ts";
import { formatNumber, t } from "../../i18n/index.ts";
import { translateStatistic } from "../../timing/summary.ts";
import { IconButton } from "../../ui/Icon.tsx";
import { QueryError } from "../../ui/QueryError.tsx";
import { setSearchParams, useSearchParams } from "../../ui/router.ts";
import { formatChartValue } from "./format.ts";
import { Plot } from "./Plot.tsx";
import { createTrendOptions } from "./trendOptions.ts";

const MIN_SPAN = 10;
const MAX_POINT_COUNT = 3000;
const ZOOM_FACTOR = 4;
// Above these solve counts a short average is noise, so it is hidden by default.
const MAX_SPAN_BY_AVERAGE: Record<string, number> = { ao5: 1000, ao12: 20_000 };

interface Props {
  session: Session;
  onOpen: (solveNumber: number) => void;
}

/** Singles with their rolling averages. Zooming requests the visible range at full resolution. */
export function TrendChart({ session, onOpen }: Props) {
  const { count } = session;
  const params = useSearchParams();
  const last = clampInteger(Number(params.get("last")) || count, 1, count);
  const first = clampInteger(Number(params.get("first")), 1, last);
  const span = last - first + 1;
  const [visibility, setVisibility] = useState<Record<string, boolean>>({});
  const isVisible = (label: string) =>
    visibility[label] ?? span <= (MAX_SPAN_BY_AVERAGE[label] ?? span);
  const [hoveredIndex, setHoveredIndex] = useState<number | null>(null);
  const { precision } = settings.value;
  const query = useHistoryQuery(
    (signal) =>
      callApi("GET /api/sessions/{id}/series", {
        path: { id: session.id },
        query: { first, last, points: MAX_POINT_COUNT },
        signal,
      }),
    [first, last],
  );
  const series = query.value;

  /** Show `length` solves, ending at `end`. A range that ends at the newest solve tracks new ones. */
  function setRange(length: number, end: number) {
    const newSpan = clampInteger(length, MIN_SPAN, count);
    const newLast = clampInteger(end, newSpan, count);
    setSearchParams({
      first: newSpan < newLast ? newLast - newSpan + 1 : null,
      last: newLast < count ? newLast : null,
    });
  }
  const zoomTo = (length: number) =>
    setRange(length, last < count ? last + (length - span) / 2 : count);

  const lines = series?.lines.filter(({ label }) => isVisible(label)) ?? [];
  const data = useMemo<uPlot.AlignedData>(
    () => [series?.numbers ?? [], ...lines.map(({ values }) => values)],
    [series, lines.map(({ label }) => label).join()],
  );
  const isEmpty = series?.lines.every(({ values }) => values.every((value) => value === null));
  const hoveredNumber = series?.numbers[hoveredIndex ?? -1];
  return (
    <section class="card history-trend" aria-labelledby="history-trend">
      <header>
        <h2 id="history-trend">{t("Results")}</h2>
        <span class="caption" data-range={`${first}-${last}`}>
          {hoveredNumber
            ? t("Solve {number}", { number: formatNumber(hoveredNumber) })
            : t("{first} to {last}", { first: formatNumber(first), last: formatNumber(last) })}
        </span>
        <div class="history-zoom">
          <IconButton
            icon="previous"
            label={t("Earlier solves")}
            disabled={first === 1}
            onClick={() => setRange(span, last - span / 2)}
          />
          <IconButton
            icon="next"
            label={t("Later solves")}
            disabled={last === count}
            onClick={() => setRange(span, last + span / 2)}
          />
          <IconButton
            icon="minus"
            label={t("Zoom out")}
            disabled={span === count}
            onClick={() => zoomTo(span * ZOOM_FACTOR)}
          />
          <IconButton
            icon="plus"
            label={t("Zoom in")}
            disabled={span <= MIN_SPAN}
            onClick={() => zoomTo(span / ZOOM_FACTOR)}
          />
          <button
            type="button"
            class="ghost"
            disabled={span === count}
            onClick={() => setRange(count, count)}
          >
            {t("All")}
          </button>
        </div>
      </header>
      <QueryError query={query} />
      {series && !isEmpty ? (
        <Plot
          label={t("Singles and rolling averages, solve by solve")}
          data={data}
          createOptions={() =>
            createTrendOptions(
              { ...series, lines },
              { onZoom: setRange, onOpen, onHover: setHoveredIndex },
            )
          }
        />
      ) : (
        <p class="history-plot empty-state">
          {isEmpty &&
            (series?.unit === "points"
              ? t("None of these attempts has points.")
              : t("Every one of these solves is a DNF."))}
        </p>
      )}
      <div class="history-legend">
        {series?.lines.map(({ label, values }) => {
          const value = values[hoveredIndex ?? -1];
          return (
            <label key={label} style={{ accentColor: `var(--${label})` }}>
              <input
                type="checkbox"
                checked={isVisible(label)}
                onChange={() => setVisibility({ ...visibility, [label]: !isVisible(label) })}
              />
              {translateStatistic(label)}
              <b>{typeof value === "number" && formatChartValue(value, series.unit, precision)}</b>
            </label>
          );
        })}
      </div>
    </section>
  );
}

const clampInteger = (value: number, minimum: number, maximum: number) =>
  Math.min(Math.max(Math.round(value) || minimum, minimum), maximum);
