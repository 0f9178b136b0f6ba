import { MathUtils, Vector2, type Vector3 } from "three";
import { type Puzzle, scaleTurn, type Turn } from "../model/puzzle.ts";
import type { Simulation } from "../model/simulation.ts";
import type { PuzzleView } from "./puzzleView.ts";
import { type Sticker, toVector } from "./stickers.ts";

interface Gesture {
  update: (displacement: Vector2) => void;
  end?: (isCancelled: boolean) => void;
}

/** A layer that a drag can turn, and the screen motion of the dragged point as it does. */
interface DragCandidate {
  unitTurn: Turn;
  direction: Vector2;
  pixelsPerStep: number;
  maxAmount: number;
}

const DEAD_ZONE_PIXELS = 7;
/** Limits the sensitivity on a face that is seen edge-on. */
const MIN_PIXELS_PER_STEP = 70;
// In steps.
const SNAP_THRESHOLD = 0.22;
const MAX_OVERSHOOT = 0.4;
const FLICK = { maxMs: 220, minPixels: 18 };
const ORBIT_DEGREES_PER_CANVAS = 220;

/** A drag on a sticker turns its layer while `canTurn()`; any other drag orbits the view. */
export function attachPointerControls(
  view: PuzzleView,
  simulation: Simulation,
  canTurn: () => boolean,
  onOrbit = () => {},
) {
  const { canvas } = view;
  const getPixel = (event: PointerEvent) => new Vector2(event.clientX, event.clientY);
  let active: { pointerId: number; start: Vector2; gesture: Gesture } | undefined;
  canvas.onpointerdown = (event) => {
    if (active || event.button) return;
    const start = getPixel(event);
    const hit = canTurn() && view.pickSticker(start);
    const candidates = hit
      ? getDragCandidates(view, simulation.puzzle, hit.sticker, hit.point)
      : [];
    const gesture = candidates.length
      ? createTurnGesture(simulation, candidates)
      : createOrbitGesture(view, onOrbit);
    active = { pointerId: event.pointerId, start, gesture };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (event.pointerId !== active?.pointerId) return;
    active.gesture.update(getPixel(event).sub(active.start));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (event.pointerId !== active?.pointerId) return;
    active.gesture.end?.(event.type === "pointercancel");
    active = undefined;
  };
}

function createOrbitGesture(view: PuzzleView, onOrbit: () => void): Gesture {
  const { azimuth, elevation } = view.viewpoint;
  const { clientWidth, clientHeight } = view.canvas;
  const rate = ORBIT_DEGREES_PER_CANVAS / Math.min(clientWidth, clientHeight);
  return {
    update({ x, y }) {
      view.setViewpoint({ azimuth: azimuth - x * rate, elevation: elevation + y * rate });
      onOrbit();
    },
  };
}

function createTurnGesture(simulation: Simulation, candidates: DragCandidate[]): Gesture {
  const startMs = performance.now();
  let selected: DragCandidate | undefined;
  let pixels = 0;
  return {
    update(displacement) {
      if (!selected) {
        if (displacement.length() < DEAD_ZONE_PIXELS) return;
        const getAlignment = ({ direction }: DragCandidate) =>
          Math.abs(direction.dot(displacement));
        selected = candidates.reduce((a, b) => (getAlignment(b) > getAlignment(a) ? b : a));
        simulation.startDrag(scaleTurn(selected.unitTurn, 0));
      }
      pixels = displacement.dot(selected.direction);
      const limit = selected.maxAmount + MAX_OVERSHOOT;
      const amount = MathUtils.clamp(pixels / selected.pixelsPerStep, -limit, limit);
      simulation.updateDrag(scaleTurn(selected.unitTurn, amount));
    },
    end(isCancelled) {
      if (!selected) return;
      const steps = Math.abs(pixels) / selected.pixelsPerStep;
      const isFlick =
        performance.now() - startMs < FLICK.maxMs && Math.abs(pixels) > FLICK.minPixels;
      const isAccepted = !isCancelled && (isFlick || steps > SNAP_THRESHOLD);
      const amount = isAccepted ? MathUtils.clamp(Math.round(steps), 1, selected.maxAmount) : 0;
      simulation.endDrag(scaleTurn(selected.unitTurn, Math.sign(pixels) * amount));
    },
  };
}

/** Return the layers of `sticker` that have a named move and slide `point` along its face. */
function getDragCandidates(view: PuzzleView, puzzle: Puzzle, sticker: Sticker, point: Vector3) {
  const layers = puzzle.pieces[sticker.piece]?.layers ?? [];
  const epsilon = 0.01; // in steps
  return layers.flatMap((layer, axis): DragCandidate[] => {
    const unitTurn = puzzle.findDragTurn(axis, layer);
    if (!unitTurn) return [];
    const { vector, angle } = puzzle.resolveTurn(unitTurn);
    const isFaceAxis = Math.abs(sticker.normal.dot(toVector(vector))) > 0.999;
    if (isFaceAxis) return [];
    const velocity = toVector(vector).cross(point).projectOnPlane(sticker.normal);
    const moved = point.clone().addScaledVector(velocity, angle * epsilon);
    const shift = view.projectPoint(moved).sub(view.projectPoint(point));
    const pixelsPerStep = Math.max(shift.length() / epsilon, MIN_PIXELS_PER_STEP);
    const maxAmount = Math.floor(puzzle.getAxis(axis).order / 2);
    return [{ unitTurn, direction: shift.normalize(), pixelsPerStep, maxAmount }];
  });
}
