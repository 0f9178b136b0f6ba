import "./timer.css";
import { useState } from "preact/hooks";
import type { SolveView } from "../../api/types.ts";
import { useQuery } from "../../api/useQuery.ts";
import { connection } from "../../features/devices/activeDevice.ts";
import { type InitialFocus, SolveDialog } from "../../features/sessions/SolveDialog.tsx";
import { findEvent, historyRevision, isOnline, useSession } from "../../features/sessions/sync.ts";
import { settings } from "../../features/settings/settings.ts";
import { t, tJsx } from "../../i18n/index.ts";
import { loadSummary, recordNotices, summaries } from "../../timing/summary.ts";
import { QueryError } from "../../ui/QueryError.tsx";
import { ClockFace } from "./ClockFace.tsx";
import { Countdown } from "./Countdown.tsx";
import { DeviceStatus } from "./devices/DeviceStatus.tsx";
import { getVirtualSize, useDeviceInput } from "./devices/useDeviceInput.ts";
import { VirtualCubeLoader } from "./devices/VirtualCubeLoader.tsx";
import { LastSolveActions } from "./LastSolveActions.tsx";
import { getLastSolve, type LastSolve } from "./lastSolve.ts";
import { outbox } from "./outbox.ts";
import { PendingSolves } from "./PendingSolves.tsx";
import { RecentSolves } from "./RecentSolves.tsx";
import { ResultForm } from "./ResultForm.tsx";
import { ScrambleTools } from "./ScrambleTools.tsx";
import { ScrambleNet, ScrambleView } from "./ScrambleView.tsx";
import { SessionBar } from "./SessionBar.tsx";
import { SolvedCountForm } from "./SolvedCountForm.tsx";
import { CurrentAverages, StatisticsPanel } from "./StatisticsPanel.tsx";
import { useClock } from "./useClock.ts";
import { useScrambleQueue } from "./useScrambleQueue.ts";
import { useTimerShortcuts } from "./useTimerShortcuts.ts";

export function TimerPage() {
  const session = useSession();
  const queue = useScrambleQueue(session.event);
  const scramble = queue.current.value;
  const summary = summaries.value[session.id];
  const summaryQuery = useQuery(
    () => (summary?.revision === historyRevision.value ? undefined : loadSummary(session.id)),
    [session.id, historyRevision.value, isOnline.value],
  );
  const lastSolve = getLastSolve(session.id);
  const [dialog, setDialog] = useState<{ solve: SolveView; initialFocus?: InitialFocus }>();
  const openLastSolve = (initialFocus?: InitialFocus) =>
    lastSolve?.stored && setDialog({ solve: lastSolve.stored, initialFocus });

  const isFewestMoves = session.kind === "moves";
  const incomplete = outbox.entries.value.find(
    ({ solve, lacksResult, deleted }) => solve.session === session.id && lacksResult && !deleted,
  );
  const virtualSize = getVirtualSize(session);
  const hasDevice = Boolean(virtualSize || connection.value);
  const isTyping =
    (settings.value.entry === "typed" && !hasDevice) || isFewestMoves || incomplete !== undefined;
  const clock = useClock(session, queue, {
    canStart: !isTyping && Boolean(!virtualSize || scramble?.facelets),
    hasVirtualCube: Boolean(virtualSize),
  });
  const cubeInput = useDeviceInput(clock, session, scramble);
  const isEnabled = clock.state.value.status === "idle";
  useTimerShortcuts({
    session,
    queue,
    isEnabled,
    isTyping,
    onComment: () => openLastSolve("comment"),
  });

  return (
    <div class="timer" data-event={session.event}>
      <SessionBar session={session} />
      <PendingSolves sessionId={session.id} />
      <div class="timer-main">
        <section class="timer-scramble hide-while-timing" aria-label={t("Scramble")}>
          <ScrambleView queue={queue} progress={cubeInput?.progress} />
          <ScrambleTools queue={queue} session={session} />
          <DeviceStatus session={session} cubeInput={cubeInput} />
        </section>
        <div class="timer-touch-area" data-typed={(isTyping && !incomplete) || undefined}>
          <RecordNotices solve={lastSolve} />
          {virtualSize && (
            <VirtualCubeLoader
              key={session.event}
              size={virtualSize}
              clock={clock}
              facelets={scramble?.facelets}
              goal={findEvent(session.event)?.goal}
            />
          )}
          <ClockFace clock={clock} idleText={lastSolve?.text ?? (isFewestMoves ? "" : undefined)} />
          <div class="timer-controls hide-while-timing">
            {incomplete && <SolvedCountForm entry={incomplete} capturesKeys />}
            {isTyping && !incomplete && (
              <ResultForm
                key={session.id}
                clock={clock}
                session={session}
                scramble={scramble?.scramble ?? ""}
              />
            )}
            {isFewestMoves && <Countdown sessionId={session.id} />}
            {lastSolve ? (
              <LastSolveActions solve={lastSolve} session={session} onOpen={openLastSolve} />
            ) : (
              summary &&
              !isTyping &&
              !hasDevice && <StartHint hasInspection={clock.options.hasInspection} />
            )}
            {lastSolve && summary && !incomplete && <CurrentAverages summary={summary} />}
          </div>
        </div>
        {!virtualSize && <ScrambleNet scramble={scramble} />}
      </div>
      <aside class="timer-sidebar hide-while-timing">
        {isOnline.value && <QueryError query={summaryQuery} />}
        {summary && <StatisticsPanel summary={summary} />}
        {summary && <RecentSolves summary={summary} onOpen={(solve) => setDialog({ solve })} />}
      </aside>
      {dialog && (
        <SolveDialog {...dialog} event={session.event} onClose={() => setDialog(undefined)} />
      )}
    </div>
  );
}

function RecordNotices({ solve }: { solve?: LastSolve }) {
  const notices = recordNotices.value;
  return (
    <div class="timer-notices hide-while-timing" role="status">
      {solve?.stored && <span class="visually-hidden">{solve.text}</span>}
      {notices?.solveId === solve?.id && notices?.texts.map((text) => <p key={text}>{text}</p>)}
    </div>
  );
}

function StartHint({ hasInspection }: { hasInspection: boolean }) {
  return (
    <p class="timer-hint muted">
      <span class="keyboard-only">
        {hasInspection && t("Tap Space to inspect.")}{" "}
        {tJsx("Hold {key}, then release to start. Any key stops.", {
          key: <kbd>{t("Space")}</kbd>,
        })}
      </span>
      <span class="touch-only">
        {hasInspection && t("Tap here to inspect.")}{" "}
        {t("Hold here, then let go to start. A tap stops.")}
      </span>
    </p>
  );
}
