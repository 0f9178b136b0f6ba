import "./search.css";
import type { TargetedEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { SearchRequest } from "../../api/types.ts";
import { t } from "../../i18n/index.ts";
import type { AlgorithmText } from "../../puzzle/model/algorithm.ts";
import { ignoreRepeatedClicks } from "../../ui/doubleClickGuard.ts";
import { getDraft } from "../../ui/drafts.ts";
import { Select } from "../../ui/Select.tsx";
import { CHOSEN_STICKERS, formatMask, getStageLabels } from "../masks/masks.ts";
import { StickerPicker } from "../masks/StickerPicker.tsx";
import { SearchResults } from "./SearchResults.tsx";
import { latestRun, startSearch, stopSearch } from "./search.ts";

interface Props {
  /** Square-1 and Clock have no `solved` stickers to choose from, and no AUF. */
  geometry: { id: string; size?: number | null; solved?: string };
  facelets: string;
  openEditor: (text: AlgorithmText) => void;
}

const DEFAULT_OPTIONS = {
  generators: "",
  goal: "solved",
  metric: "htm",
  rank: "length",
  maxMoves: "",
  auf: false,
  inverse: false,
  ignored: [] as number[],
};
type Options = typeof DEFAULT_OPTIONS;

/** Lists algorithms for `facelets`. Leaving the panel cancels a running search. */
export function SearchPanel({ geometry: { id, size, solved = "" }, facelets, openEditor }: Props) {
  const draft = getDraft(`search.${id}`, DEFAULT_OPTIONS);
  const options = draft.value;
  const run = latestRun.value?.request.puzzle === id ? latestRun.value : undefined;
  const isRunning = run?.status === "running";
  const resultsElement = useRef<HTMLDivElement>(null);
  useEffect(() => stopSearch, []);
  useEffect(() => {
    resultsElement.current?.scrollIntoView({ block: "nearest" });
  }, [run?.request, !run?.results.length]);

  const updateOptions = (changes: Partial<Options>) => {
    draft.value = { ...draft.value, ...changes };
  };
  const bindText = (name: "generators" | "maxMoves") => ({
    value: options[name],
    onInput: (event: TargetedEvent<HTMLInputElement>) =>
      updateOptions({ [name]: event.currentTarget.value }),
  });
  const renderSelect = (name: "goal" | "metric" | "rank", label: string, labels: object) => (
    <label class="field">
      <span>{label}</span>
      <Select
        options={Object.entries(labels)}
        value={options[name]}
        onSelect={(value) => updateOptions({ [name]: value })}
      />
    </label>
  );
  const renderCheckbox = (name: "auf" | "inverse", label: string) => (
    <label class="search-checkbox">
      <input
        type="checkbox"
        checked={options[name]}
        onChange={(event) => updateOptions({ [name]: event.currentTarget.checked })}
      />
      {label}
    </label>
  );
  const submitForm = (event: Event) => {
    event.preventDefault();
    ignoreRepeatedClicks();
    const chosenGoal = options.ignored.length > 0 ? formatMask(solved, options.ignored) : "solved";
    startSearch({
      cube: facelets,
      puzzle: id,
      generators: options.generators.trim() || null,
      goal: options.goal === CHOSEN_STICKERS ? chosenGoal : options.goal,
      metric: options.metric as SearchRequest["metric"],
      rank: options.rank as SearchRequest["rank"],
      max_moves: options.maxMoves ? Number(options.maxMoves) : null,
      auf: options.auf,
      inverse: options.inverse,
    });
  };

  return (
    <form class="search-panel" onSubmit={submitForm}>
      <div class="cube-body">
        <div class="search-options">
          <label class="field">
            <span>{t("Moves to use")}</span>
            <input
              {...bindText("generators")}
              placeholder={solved ? t("All, or such as R,U") : t("All")}
              maxLength={200}
              autoCapitalize="off"
              autoComplete="off"
              spellcheck={false}
            />
          </label>
          {renderSelect("goal", t("Goal"), {
            solved: t("Solved"),
            ...(size && getStageLabels(size)),
            ...(solved && { [CHOSEN_STICKERS]: t("Chosen stickers") }),
          })}
          <label class="field">
            <span>{t("Most moves")}</span>
            <input
              {...bindText("maxMoves")}
              type="number"
              min={0}
              max={100}
              placeholder={t("The fewest")}
            />
          </label>
          {renderSelect("metric", t("Metric"), { htm: "HTM", qtm: "QTM", stm: "STM" })}
          {size &&
            renderSelect("rank", t("Order"), {
              length: t("Shortest first"),
              fingertricks: t("Easiest first"),
            })}
          <div>
            {solved && renderCheckbox("auf", t("Any AUF"))}
            {renderCheckbox("inverse", t("Inverse"))}
          </div>
        </div>
        {options.goal === CHOSEN_STICKERS && (
          <StickerPicker
            puzzle={size ?? id}
            solved={solved}
            ignored={options.ignored}
            hint={t("This is the goal. Tap the stickers that do not matter.")}
            label={t("The stickers of the goal")}
            onChange={(ignored) => updateOptions({ ignored })}
          />
        )}
        {run ? (
          <div ref={resultsElement}>
            {run.request.cube !== facelets && run.results.length > 0 && (
              <p class="caption">{t("These results are for an earlier position.")}</p>
            )}
            <SearchResults
              run={run}
              onPlay={(alg) => openEditor({ setup: run.request.cube, alg })}
            />
          </div>
        ) : (
          <p class="muted">{t("Set up a case on the puzzle, then search for its algorithms.")}</p>
        )}
      </div>
      <div class="cube-footer">
        {isRunning ? (
          <button key="stop" type="button" onClick={stopSearch}>
            {t("Stop")}
          </button>
        ) : (
          <button key="start" type="submit" class="primary">
            {t("Find algorithms")}
          </button>
        )}
      </div>
    </form>
  );
}
