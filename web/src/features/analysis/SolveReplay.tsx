import "./replay.css";
import { useComputed, useSignal } from "@preact/signals";
import { callApi } from "../../api/client.ts";
import type { Replay, SolveView, Stage } from "../../api/types.ts";
import { useQuery } from "../../api/useQuery.ts";
import { plural, t } from "../../i18n/index.ts";
import { copyText } from "../../ui/clipboard.ts";
import { Icon } from "../../ui/Icon.tsx";
import { QueryError } from "../../ui/QueryError.tsx";
import { buildUrl } from "../../ui/router.ts";
import { formatDecimal, formatSeconds, formatTurnCount, METHOD_LABELS } from "./format.ts";
import { ReplayControls } from "./ReplayControls.tsx";
import { REPLAY_START_MS } from "./replayPosition.ts";

const formatTps = (tps: number | null) => tps && t("{tps} TPS", { tps: formatDecimal(tps) });
const joinFacts = (facts: unknown[]) => facts.filter(Boolean).join(" · ");

/** The replay of a solve that has a move record, and its stages. */
export function SolveReplay({ solve }: { solve: SolveView }) {
  const path = { id: solve.id };
  const query = useQuery(
    (signal) =>
      Promise.all([
        callApi("GET /api/solves/{id}/analysis", { path, signal }),
        import("./ReplayCube.tsx"), // loads three.js
      ]),
    [solve.id],
  );
  const shortest = useQuery(
    (signal) => callApi("GET /api/solves/{id}/shortest", { path, signal }),
    [solve.id],
  );
  const timeMs = useSignal(REPLAY_START_MS);
  if (query.error) return <QueryError query={query} />;
  if (!query.value) return <p class="progress-status">{t("Finding the stages…")}</p>;

  const [replay, { ReplayCube }] = query.value;
  const { method, stages, turn_count, tps, is_solved } = replay.analysis;
  const cubeUrl = buildUrl("/cube", { setup: solve.scramble, alg: replay.reconstruction });
  const title = [method && METHOD_LABELS[method], formatTurnCount(turn_count), formatTps(tps)];
  return (
    <section class="replay" aria-label={t("Replay")}>
      <div class="replay-player">
        <ReplayCube scramble={solve.scramble} replay={replay} timeMs={timeMs} />
        <ReplayControls replay={replay} timeMs={timeMs} />
        <p class="caption">
          {method
            ? t("Faded parts of the timeline are recognition and pauses.")
            : t("These moves follow neither CFOP nor Roux, so they have no stages.")}{" "}
          {!is_solved && t("The recorded moves do not solve the scramble.")}
        </p>
        <div class="row">
          <button type="button" class="ghost" onClick={() => copyText(replay.reconstruction)}>
            <Icon name="copy" /> {t("Copy reconstruction")}
          </button>
          <a class="button ghost" href={cubeUrl}>
            <Icon name="cube" /> {t("Play on the Cube page")}
          </a>
        </div>
      </div>
      <div>
        <h3>{joinFacts(title)}</h3>
        {replay.inspection && (
          <p class="caption">{t("Inspection: {moves}", { moves: replay.inspection })}</p>
        )}
        {!method && <p class="moves">{replay.moves}</p>}
        <ol class="replay-stages" aria-busy={shortest.loading}>
          {stages.map((stage, index) => (
            <StageRow
              key={stage.name}
              {...{ replay, stage, index, timeMs }}
              shortest={shortest.value?.[stage.name]}
            />
          ))}
        </ol>
        {shortest.loading && method === "cfop" && (
          <p class="progress-status">{t("Looking for the shortest cross and pairs…")}</p>
        )}
        {shortest.error && <QueryError query={shortest} />}
      </div>
    </section>
  );
}

interface StageProps {
  replay: Replay;
  stage: Stage;
  index: number;
  timeMs: { value: number };
  shortest?: string;
}

function StageRow({ replay, stage, index, timeMs, shortest }: StageProps) {
  const startMs = index ? stage.start_ms : REPLAY_START_MS;
  const isCurrent = useComputed(() => startMs <= timeMs.value && timeMs.value < stage.end_ms);
  const line = replay.lines[index];
  const pairCount = index ? 0 : replay.analysis.cross_pair_count;
  const label = line?.label ?? "";
  const heading = stage.case?.startsWith(label) ? stage.case : label; // "OLL 27" names its stage
  const marks = [
    stage.case !== heading && stage.case,
    stage.is_skipped && t("skipped"),
    pairCount > 0 && t("{prefix}-cross", { prefix: "X".repeat(pairCount) }),
    stage.look_count > 1 && plural(stage.look_count, "{count} look", "{count} looks"),
  ];
  const facts = [
    stage.recognition_ms &&
      t("{recognition} recognition + {execution} execution", {
        recognition: formatSeconds(stage.recognition_ms),
        execution: formatSeconds(stage.execution_ms),
      }),
    formatTurnCount(stage.turn_count),
    formatTps(stage.tps),
    stage.pauses.length && plural(stage.pauses.length, "{count} pause", "{count} pauses"),
  ];
  return (
    <li aria-current={isCurrent.value}>
      <button
        type="button"
        title={t("Go to the start of this stage")}
        onClick={() => {
          timeMs.value = startMs;
        }}
      >
        <strong>{heading}</strong>
        <span class="muted">{joinFacts(marks)}</span>
        <strong>{formatSeconds(stage.end_ms - stage.start_ms)}</strong>
      </button>
      {line?.moves && <p class="moves">{line.moves}</p>}
      {!stage.is_skipped && (
        <p class="caption replay-facts">
          {facts.filter(Boolean).map((fact) => (
            <span key={fact}>{fact}</span>
          ))}
        </p>
      )}
      {shortest && (
        <p class="caption">
          {plural(
            shortest.split(" ").length,
            "Shortest, in {count} turn: {moves}",
            "Shortest, in {count} turns: {moves}",
            { moves: shortest },
          )}
        </p>
      )}
    </li>
  );
}
