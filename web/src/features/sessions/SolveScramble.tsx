import { useState } from "preact/hooks";
import { callApi } from "../../api/client.ts";
import { useQuery } from "../../api/useQuery.ts";
import { t } from "../../i18n/index.ts";
import { FLAT_PUZZLE_IDS, getPuzzleQuery } from "../../puzzle/model/puzzle.ts";
import { Net } from "../../puzzle/Net.tsx";
import { copyText } from "../../ui/clipboard.ts";
import { Icon } from "../../ui/Icon.tsx";
import { buildUrl } from "../../ui/router.ts";
import { ScrambleAnalysis } from "../analysis/ScrambleAnalysis.tsx";
import { settings } from "../settings/settings.ts";
import { findEvent } from "./sync.ts";

interface Props {
  scramble: string;
  event: string;
  /** Whether the scramble analysis starts open. */
  isInitiallyExpanded: boolean;
}

/** A stored scramble with its net. An unparsable scramble is shown as text only. */
export function SolveScramble({ scramble, event, isInitiallyExpanded }: Props) {
  const { colours } = settings.value;
  const [isExpanded, setExpanded] = useState(isInitiallyExpanded);
  const body = { event, scramble };
  const { value: parsed } = useQuery(
    (signal) => (findEvent(event) ? callApi("POST /api/scramble", { body, signal }) : undefined),
    [event, scramble],
  );
  const cube = parsed?.cubes.length ? undefined : parsed;
  return (
    <>
      <div class="solve-scramble">
        <p class="moves">{scramble}</p>
        {cube && (
          <Net puzzle={cube.size ?? cube.puzzle} facelets={cube.facelets} colours={colours} />
        )}
        <div class="row">
          <button type="button" class="ghost" onClick={() => copyText(scramble)}>
            <Icon name="copy" /> {t("Copy")}
          </button>
          {cube && (
            <a
              class="button ghost"
              href={buildUrl("/cube", {
                ...getPuzzleQuery(cube.size ?? cube.puzzle),
                setup: scramble,
              })}
            >
              <Icon name="cube" />{" "}
              {FLAT_PUZZLE_IDS.includes(cube.puzzle) ? t("Open in the player") : t("Open in 3D")}
            </a>
          )}
          {cube?.size === 3 && (
            <button
              type="button"
              class="ghost"
              aria-expanded={isExpanded}
              onClick={() => setExpanded(!isExpanded)}
            >
              <Icon name="bulb" /> {t("Crosses and CFOP")}
            </button>
          )}
        </div>
      </div>
      {isExpanded && <ScrambleAnalysis scramble={scramble} />}
    </>
  );
}
