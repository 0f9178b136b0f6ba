import "./list.css";
import "./statistics.css";
import "./history.css";
import { useState } from "preact/hooks";
import type { Session, SolveView } from "../../api/types.ts";
import { AverageDialog } from "../../features/sessions/AverageDialog.tsx";
import { SolveDialog } from "../../features/sessions/SolveDialog.tsx";
import { findEvent, useSession } from "../../features/sessions/sync.ts";
import { CaseTimes } from "../../features/training/CaseTimes.tsx";
import { t } from "../../i18n/index.ts";
import { buildUrl, setSearchParams, useSearchParams } from "../../ui/router.ts";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { Histogram } from "./Histogram.tsx";
import { ImportDialog } from "./ImportDialog.tsx";
import { PracticeTotals } from "./PracticeTotals.tsx";
import { Records } from "./Records.tsx";
import { SessionSummary } from "./SessionSummary.tsx";
import { SolveList } from "./SolveList.tsx";
import { StageStatistics } from "./stages/StageStatistics.tsx";
import { Toolbar } from "./Toolbar.tsx";
import { TrendChart } from "./TrendChart.tsx";
import { useDroppedFile } from "./useDroppedFile.ts";

export function HistoryPage() {
  const session = useSession();
  const [importState, setImportState] = useState<{ file?: File }>();
  const openImport = (file?: File) => setImportState({ file });
  const isDragging = useDroppedFile(openImport);
  return (
    <div class="history">
      <h1 class="visually-hidden">{t("History")}</h1>
      <Toolbar session={session} onImport={() => openImport()} />
      {session.count ? (
        <SessionHistory key={session.id} session={session} />
      ) : (
        <EmptySession session={session} onImport={() => openImport()} />
      )}
      {importState && (
        <ImportDialog
          file={importState.file}
          onFile={openImport}
          onClose={() => setImportState(undefined)}
        />
      )}
      {isDragging && !importState && (
        <p class="import-drop-overlay">{t("Drop the file to see what it adds")}</p>
      )}
    </div>
  );
}

function SessionHistory({ session }: { session: Session }) {
  const setId = findEvent(session.event)?.cases;
  const tab = useSearchParams().has("statistics") ? "statistics" : "solves";
  const [solve, setSolve] = useState<SolveView>();
  const [average, setAverage] = useState<{ session: string; size: number; end: number }>();
  const openAverage = (size: number, end: number, sessionId = session.id) =>
    setAverage({ session: sessionId, size, end });
  return (
    <>
      <SessionSummary session={session} onOpen={openAverage} />
      <div class="history-tabs">
        <SegmentedControl
          options={{ solves: t("Solve list"), statistics: t("Statistics") }}
          value={tab}
          onSelect={(value) => setSearchParams({ statistics: value === "statistics" ? 1 : null })}
        />
      </div>
      <div class="history-columns" data-tab={tab}>
        <SolveList session={session} onOpen={setSolve} onOpenAverage={openAverage} />
        <div class="history-statistics">
          <TrendChart session={session} onOpen={(solveNumber) => openAverage(1, solveNumber)} />
          <StageStatistics id={session.id} />
          {setId && (
            <section class="card" aria-label={t("Cases")}>
              <CaseTimes key={setId} setId={setId} session={session.id} />
            </section>
          )}
          <Histogram session={session} />
          <Records session={session} onOpen={openAverage} />
          <PracticeTotals session={session} />
        </div>
      </div>
      {solve && (
        <SolveDialog solve={solve} event={session.event} onClose={() => setSolve(undefined)} />
      )}
      {average && <AverageDialog {...average} onClose={() => setAverage(undefined)} />}
    </>
  );
}

function EmptySession({ session, onImport }: { session: Session; onImport: () => void }) {
  return (
    <div class="card empty-state history-empty">
      <h2>{t("No solves in this session yet")}</h2>
      <p>{t("Time one, or drop a file from another timer anywhere on this page.")}</p>
      <div class="row">
        <a class="button primary" href={buildUrl("/", { session: session.id })}>
          {t("Start timing")}
        </a>
        <button type="button" onClick={onImport}>
          {t("Bring your history")}
        </button>
      </div>
    </div>
  );
}
