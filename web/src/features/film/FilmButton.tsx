import "./film.css";
import { useState } from "preact/hooks";
import { type ApiError, buildApiUrl } from "../../api/client.ts";
import { t } from "../../i18n/index.ts";
import { Alert } from "../../ui/Alert.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { QueryError } from "../../ui/QueryError.tsx";
import { useAction } from "../../ui/useAction.ts";
import { settings } from "../settings/settings.ts";
import { FilmOptions, getSelectedOptions } from "./FilmOptions.tsx";
import { discardFilm, type FilmJob, filmJob, startFilm, useFilmStatus } from "./filmJob.ts";

interface Props {
  size: number;
  /** Moves or facelets. */
  setup: string;
  alg: string;
  disabled: boolean;
  /** In degrees. Azimuth 0 faces F and 90 faces R. */
  getCamera: () => { azimuth: number; elevation: number };
}

const TURNTABLE_OPTIONS = { orbit: 360, rest: 3 };

const getFileUrl = ({ id }: FilmJob) => buildApiUrl("GET /api/films/{id}/file", { path: { id } });

/** Opens a dialog that ray-traces `alg` from `setup`. */
export function FilmButton({ size, setup, alg, disabled, getCamera }: Props) {
  const [isOpen, setOpen] = useState(false);
  const [startError, setStartError] = useState<ApiError>();
  const job = filmJob.value;
  const poll = useFilmStatus(job?.id);
  const { state, fraction = 0, error: failure } = poll.status ?? {};
  const subject = { size, setup, alg, colours: settings.value.colours.join(",") };
  const isCurrent = Object.entries(subject).every(
    ([field, value]) => job?.request[field as keyof typeof subject] === value,
  );
  const isRunning = state === "running";
  const isReady = state === "done" && isCurrent;
  const hasMoves = alg.trim() !== "";

  const start = useAction(async () => {
    const { azimuth, elevation } = getCamera();
    const options = { ...getSelectedOptions(size), ...(hasMoves ? {} : TURNTABLE_OPTIONS) };
    setStartError(undefined);
    await startFilm({ ...subject, azimuth: azimuth % 360, elevation, ...options }).catch(
      setStartError,
    );
  });
  const discard = useAction(() => job && discardFilm(job));
  const openDialog = () => {
    poll.retry(); // the server may have restarted, or evicted the film
    setStartError(undefined);
    setOpen(true);
  };

  const renderContent = () => {
    if (job && !state && !poll.error) return <FilmProgress fraction={0} onCancel={discard} />;
    if (isRunning) return <FilmProgress fraction={fraction} onCancel={discard} />;
    if (job && isReady) return <FilmResult job={job} onDiscard={discard} />;
    return (
      <>
        <p class="muted">
          {hasMoves
            ? t("A ray-traced film of the moves in the editor, from their set-up.")
            : t("The editor has no moves, so the film goes once around the cube.")}
        </p>
        <FilmOptions size={size} />
        <QueryError query={startError ? { error: startError, retry: start } : poll} />
        {!startError && <Alert text={failure} />}
        <div class="actions">
          {job && state === "done" && (
            <a class="button" href={getFileUrl(job)} download>
              {t("Save the previous film")}
            </a>
          )}
          <button type="button" class="primary" disabled={disabled} onClick={start}>
            {t("Make the film")}
          </button>
        </div>
      </>
    );
  };
  return (
    <>
      <button
        type="button"
        class="film-button"
        style={{ "--film-progress": isRunning ? fraction : 0 }}
        disabled={disabled && !job}
        onClick={openDialog}
      >
        {isRunning ? t("Filming…") : isReady ? t("Film ready") : t("Film")}
      </button>
      {isOpen && (
        <Dialog title={t("Film")} onClose={() => setOpen(false)}>
          <div class="stack">{renderContent()}</div>
        </Dialog>
      )}
    </>
  );
}

const FilmProgress = ({ fraction, onCancel }: { fraction: number; onCancel: () => void }) => (
  <>
    <div class="progress-status">
      <span role="status">{fraction ? t("Filming…") : t("Starting the ray tracer…")}</span>
      <progress aria-label={t("Filming")} value={fraction} />
      <span class="caption">{t("You can close this and use the timer meanwhile.")}</span>
    </div>
    <div class="actions">
      <button type="button" onClick={onCancel}>
        {t("Cancel")}
      </button>
    </div>
  </>
);

const FilmResult = ({ job, onDiscard }: { job: FilmJob; onDiscard: () => void }) => (
  <>
    {job.request.format === "gif" ? (
      <img class="film-preview" src={getFileUrl(job)} alt={t("The finished film")} />
    ) : (
      <video class="film-preview" src={getFileUrl(job)} autoplay controls loop muted playsinline />
    )}
    <div class="actions">
      <button type="button" onClick={onDiscard}>
        {t("Make another")}
      </button>
      <a class="button primary" href={getFileUrl(job)} download>
        {t("Download")}
      </a>
    </div>
  </>
);
