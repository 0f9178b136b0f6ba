import type { Signal } from "@preact/signals";
import type { Replay } from "../../api/types.ts";
import { useQuery } from "../../api/useQuery.ts";
import { t } from "../../i18n/index.ts";
import { parseAlgorithm } from "../../puzzle/model/algorithm.ts";
import type { Playback } from "../../puzzle/model/playback.ts";
import { loadPuzzle, type Puzzle, scaleTurn } from "../../puzzle/model/puzzle.ts";
import { Simulation } from "../../puzzle/model/simulation.ts";
import { Net } from "../../puzzle/Net.tsx";
import { attachPointerControls } from "../../puzzle/view/pointer.ts";
import { usePuzzleView } from "../../puzzle/view/usePuzzleView.ts";
import { QueryError } from "../../ui/QueryError.tsx";
import { settings } from "../settings/settings.ts";
import { getReplayPosition } from "./replayPosition.ts";

interface Props {
  scramble: string;
  replay: Replay;
  timeMs: Signal<number>;
}

/** The cube at `timeMs` of a replay. */
export function ReplayCube({ scramble, replay, timeMs }: Props) {
  const query = useQuery(
    async (signal) => {
      const puzzle = await loadPuzzle(3, signal);
      const text = { setup: `${scramble}\n${replay.inspection}`, alg: replay.moves };
      const { playback, errors } = await parseAlgorithm(puzzle, text);
      if (!playback) throw errors.setup ?? errors.alg;
      return { puzzle, playback };
    },
    [replay],
  );
  return (
    <div class="replay-cube">
      {query.error && <QueryError query={query} />}
      {query.value && <CubeView {...query.value} endTimes={replay.times} timeMs={timeMs} />}
    </div>
  );
}

interface ViewProps {
  puzzle: Puzzle;
  playback: Playback;
  endTimes: number[];
  timeMs: Signal<number>;
}

function CubeView({ puzzle, playback, endTimes, timeMs }: ViewProps) {
  const { colours } = settings.value;
  const getFacelets = (index: number) => playback.states[index] ?? playback.start;
  const { canvas, hasWebGl } = usePuzzleView(puzzle, (view) => {
    const preventTurn = () => false;
    attachPointerControls(view, new Simulation(puzzle), preventTurn);
    return timeMs.subscribe((ms) => {
      const { index, progress } = getReplayPosition(endTimes, ms);
      const move = playback.moves[index];
      view.setAppearance({ facelets: getFacelets(index), colours: settings.peek().colours });
      view.setPartialTurn(move && progress ? scaleTurn(move, progress) : undefined);
    });
  });
  if (hasWebGl) {
    return <canvas ref={canvas} role="img" aria-label={t("The replay. Drag to look around.")} />;
  }
  const { index } = getReplayPosition(endTimes, timeMs.value);
  return <Net puzzle={3} facelets={getFacelets(index)} colours={colours} />;
}
