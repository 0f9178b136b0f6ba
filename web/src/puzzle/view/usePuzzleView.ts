import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Puzzle } from "../model/puzzle.ts";
import { PuzzleView } from "./puzzleView.ts";

/** Create a view on `canvas` at mount, and pass it to `connect`, which returns its clean-up. */
export function usePuzzleView(puzzle: Puzzle, connect: (view: PuzzleView) => () => void) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useRef<PuzzleView>(null);
  const [hasWebGl, setHasWebGl] = useState(true);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("webgl2", { antialias: true });
    if (!canvas.current || !context) return setHasWebGl(false);
    view.current = new PuzzleView(canvas.current, context, puzzle);
    const disconnect = connect(view.current);
    return () => {
      disconnect();
      view.current?.dispose();
    };
  }, []);
  return { canvas, view, hasWebGl };
}
