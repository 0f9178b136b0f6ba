import { t } from "../../i18n/index.ts";
import { getPuzzleQuery, type PuzzleKey, SIZES } from "../../puzzle/model/puzzle.ts";
import { buildUrl, navigate } from "../../ui/router.ts";
import { Select } from "../../ui/Select.tsx";
import type { Tab } from "./workspace.ts";

export const getPuzzleNames = () =>
  new Map<PuzzleKey, string>([
    ...SIZES.map((size): [number, string] => [size, `${size}x${size}`]),
    ["pyram", t("Pyraminx")],
    ["skewb", t("Skewb")],
    ["minx", t("Megaminx")],
    ["fto", t("FTO")],
    ["sq1", t("Square-1")],
    ["clock", t("Clock")],
  ]);

/** Accept a size, or the WCA id of any puzzle. */
export const parsePuzzleKey = (text: string): PuzzleKey =>
  Number(text.replace(/^(\d)\1\1$/, "$1")) || text;

export function PuzzleSelect({ puzzle, tab }: { puzzle: PuzzleKey; tab?: Tab }) {
  const openPuzzle = (key: string) =>
    navigate(buildUrl("/cube", { ...getPuzzleQuery(parsePuzzleKey(key)), tab }));
  return (
    <Select label={t("Puzzle")} options={getPuzzleNames()} value={puzzle} onSelect={openPuzzle} />
  );
}
