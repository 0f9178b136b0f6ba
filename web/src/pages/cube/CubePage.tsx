import "./cube.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useQuery } from "../../api/useQuery.ts";
import { t } from "../../i18n/index.ts";
import { FLAT_PUZZLE_IDS, type PuzzleKey, SIZES } from "../../puzzle/model/puzzle.ts";
import { QueryError } from "../../ui/QueryError.tsx";
import { buildUrl, navigate, useSearchParams } from "../../ui/router.ts";
import { FlatWorkbench } from "./FlatWorkbench.tsx";
import { getPuzzleNames, parsePuzzleKey } from "./PuzzleSelect.tsx";
import { synchroniseUrl } from "./synchroniseUrl.ts";
import { Workbench } from "./Workbench.tsx";
import { buildWorkspaceUrl, lastPuzzle, loadWorkspace, observeWorkspace } from "./workspace.ts";

export function CubePage() {
  const query = Object.fromEntries(useSearchParams());
  const url = buildUrl("/cube", query);
  // The page rewrites its own URL; only a URL from elsewhere loads a new workspace.
  const navigation = useRef({ url, count: 0 }).current;
  if (url !== navigation.url) Object.assign(navigation, { url, count: navigation.count + 1 });
  const puzzle =
    url === "/cube" ? lastPuzzle.peek() : parsePuzzleKey(query.puzzle ?? query.size ?? "3");
  if (!getPuzzleNames().has(puzzle)) {
    return (
      <p class="empty-state">
        {query.puzzle
          ? t("There is no puzzle {id}.", { id: query.puzzle.slice(0, 20) })
          : t("Sizes go from {minimum} to {maximum}.", {
              minimum: Math.min(...SIZES),
              maximum: Math.max(...SIZES),
            })}{" "}
        <a href="/cube?size=3">{t("Open a 3x3")}</a>
      </p>
    );
  }
  const replaceUrl = (next: string) => {
    navigation.url = next;
    navigate(next, { replace: true });
  };
  if (FLAT_PUZZLE_IDS.includes(puzzle))
    return (
      <FlatWorkbench key={navigation.count} puzzle={String(puzzle)} {...{ query, replaceUrl }} />
    );
  return <WorkspaceLoader key={navigation.count} {...{ puzzle, query, replaceUrl }} />;
}

interface LoaderProps {
  puzzle: PuzzleKey;
  query: Record<string, string>;
  replaceUrl: (url: string) => void;
}

function WorkspaceLoader({ puzzle, query, replaceUrl }: LoaderProps) {
  const load = useQuery(() => loadWorkspace(puzzle, query), []);
  const workspace = load.value;
  useLayoutEffect(() => workspace && observeWorkspace(workspace), [workspace]);
  useLayoutEffect(
    () =>
      workspace && synchroniseUrl(() => buildWorkspaceUrl(workspace), workspace.url, replaceUrl),
    [workspace],
  );
  if (workspace) return <Workbench workspace={workspace} />;
  return (
    <div class="empty-state">
      {load.error ? <QueryError query={load} /> : t("Getting the cube…")}
    </div>
  );
}
