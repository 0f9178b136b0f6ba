import { useLayoutEffect, useState } from "preact/hooks";
import { callApi } from "../../api/client.ts";
import { useQuery } from "../../api/useQuery.ts";
import { SearchPanel } from "../../features/search/SearchPanel.tsx";
import { settings } from "../../features/settings/settings.ts";
import { t } from "../../i18n/index.ts";
import type { AlgorithmText } from "../../puzzle/model/algorithm.ts";
import { Net } from "../../puzzle/Net.tsx";
import { getDraft } from "../../ui/drafts.ts";
import { buildUrl } from "../../ui/router.ts";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { showToast } from "../../ui/toasts.tsx";
import { useAction } from "../../ui/useAction.ts";
import { useStepKeys } from "./keys.ts";
import { PuzzleSelect } from "./PuzzleSelect.tsx";
import { MovesField } from "./panels/MovesField.tsx";
import { PlayerControls } from "./panels/PlayerControls.tsx";
import { SpeedSlider } from "./panels/SpeedSlider.tsx";
import { synchroniseUrl } from "./synchroniseUrl.ts";
import { ToolButton } from "./ToolButton.tsx";
import { lastPuzzle, MAX_URL_LENGTH } from "./workspace.ts";

const EMPTY_TEXT: AlgorithmText = { setup: "", alg: "" };
/** The time that a state is shown for, at a turn speed of 1. */
const FRAME_MS = 3000;

interface Props {
  puzzle: string;
  query: Partial<AlgorithmText>;
  replaceUrl: (url: string) => void;
}

/** Square-1 and Clock: the flat picture, which steps through an algorithm. */
export function FlatWorkbench({ puzzle, query, replaceUrl }: Props) {
  const draft = getDraft(`cube.${puzzle}`, EMPTY_TEXT);
  const { setup, alg } = draft.value;
  const [position, setPosition] = useState(0);
  const [isPlaying, setPlaying] = useState(false);
  const tabLabels = { algorithm: t("Algorithm"), search: t("Search") };
  const [tab, setTab] = useState<keyof typeof tabLabels>("algorithm");
  const seek = (target: number) => {
    setPlaying(false);
    setPosition(Math.max(0, target));
  };
  const replaceText = (text: AlgorithmText) => {
    const previous = draft.value;
    draft.value = text;
    seek(0);
    if (!previous.alg.trim() || previous.alg === text.alg) return;
    const restoreText = () => {
      draft.value = previous;
    };
    showToast(t("Replaced the moves"), { label: t("Undo"), run: restoreText });
  };
  useLayoutEffect(() => {
    lastPuzzle.value = puzzle;
    const openedUrl = buildOwnUrl(puzzle, { ...EMPTY_TEXT, ...query });
    if (openedUrl !== lastUrl.peek() && (query.setup || query.alg))
      replaceText({ setup: query.setup ?? "", alg: query.alg ?? "" });
    lastUrl.value = openedUrl;
    return synchroniseUrl(() => buildOwnUrl(puzzle, draft.value), lastUrl, replaceUrl);
  }, []);

  const state = useQuery(
    (signal) => callApi("POST /api/cube/state", { body: { puzzle, cube: setup }, signal }),
    [setup],
  );
  const start = state.value?.facelets;
  const frames = useQuery(
    (signal) =>
      start
        ? callApi("POST /api/cube/frames", { body: { puzzle, start, alg }, signal })
        : undefined,
    [start, alg],
  );
  const moveCount = frames.value?.length ?? 0;
  const index = Math.min(position, moveCount);
  const frame = frames.value?.[index - 1];
  const facelets = frame?.facelets ?? start;
  const stepBy = (count: number) => seek(index + count);
  useStepKeys(stepBy);
  useLayoutEffect(() => {
    if (!isPlaying) return;
    if (index === moveCount) return setPlaying(false);
    const timer = setTimeout(() => setPosition(index + 1), FRAME_MS / settings.value.turn_speed);
    return () => clearTimeout(timer);
  }, [isPlaying, index, moveCount]);

  const scramble = useAction(async () => {
    const { scramble } = await callApi("GET /api/scramble", { query: { event: puzzle } });
    replaceText({ setup: scramble, alg: "" });
  });
  const solve = useAction(async () => {
    const { solution } = await callApi("POST /api/solve", { body: { puzzle, cube: setup } });
    if (draft.value.setup !== setup) return;
    if (solution) replaceText({ setup, alg: solution });
    else showToast(t("The puzzle is solved"));
  });
  const play = () => {
    if (index === moveCount) setPosition(0);
    setPlaying(true);
  };
  return (
    <div class="cube-page" data-tab={tab}>
      <h1 class="visually-hidden">{t("Cube")}</h1>
      <div class="cube-viewport net-only" aria-busy={isPlaying}>
        <div class="cube-toolbar">
          <PuzzleSelect puzzle={puzzle} />
          <ToolButton icon="scramble" label={t("Scramble")} onClick={scramble} />
          <ToolButton icon="reset" label={t("Reset")} onClick={() => replaceText(EMPTY_TEXT)} />
        </div>
        {facelets && <Net puzzle={puzzle} facelets={facelets} colours={[]} />}
      </div>
      <section class="cube-panel" aria-label={tabLabels[tab]}>
        <SegmentedControl
          options={tabLabels}
          value={tab}
          onSelect={(next) => {
            seek(index);
            setTab(next);
          }}
        />
        {tab === "search" ? (
          <SearchPanel
            geometry={{ id: puzzle }}
            facelets={facelets ?? setup}
            openEditor={(text) => {
              replaceText(text);
              setTab("algorithm");
            }}
          />
        ) : (
          <>
            <div class="cube-body">
              <MovesField
                label={t("Set-up")}
                placeholder={t("A scramble or a state, or nothing for a solved puzzle")}
                text={setup}
                error={state.error}
                onInput={(value) => {
                  draft.value = { setup: value, alg };
                  seek(0);
                  if (value === setup) state.retry();
                }}
              />
              <MovesField
                label={t("Moves")}
                placeholder={t("Moves to play")}
                text={alg}
                currentSpan={frames.loading ? undefined : frame?.span}
                error={frames.error}
                onInput={(value, isPasted) => {
                  draft.value = { setup, alg: value };
                  seek(isPasted ? 0 : Number.POSITIVE_INFINITY);
                  if (value === alg) frames.retry();
                }}
              />
              <div>
                <button type="button" disabled={!start} onClick={solve}>
                  {t("Solve the set-up")}
                </button>
              </div>
              <SpeedSlider />
            </div>
            <PlayerControls
              {...{ index, moveCount, isPlaying, seek, stepBy, play }}
              pause={() => seek(index)}
            />
          </>
        )}
      </section>
    </div>
  );
}

/** The URL that was opened or written last. The draft is more recent than it. */
const lastUrl = getDraft("cube.flat-url", "");

function buildOwnUrl(puzzle: string, { setup, alg }: AlgorithmText) {
  const url = buildUrl("/cube", { puzzle, setup, alg });
  return url.length <= MAX_URL_LENGTH ? url : buildUrl("/cube", { puzzle });
}
