import { useLayoutEffect } from "preact/hooks";
import { findEvent, isOnline, sessionList } from "../../features/sessions/sync.ts";
import { settings } from "../../features/settings/settings.ts";
import {
  type QueuedScramble,
  ScrambleQueue,
  type ScrambleRequest,
} from "../../timing/scrambleQueue.ts";
import { getDraft } from "../../ui/drafts.ts";

const queues = new Map<string, ScrambleQueue>();

/** Get the queue of `eventId` under the current settings, and prefetch for other sessions too. */
export function useScrambleQueue(eventId: string) {
  const queue = getQueue(eventId);
  useLayoutEffect(() => {
    queue.isActive = true;
    queue.prefetch().then(async () => {
      for (const otherId of new Set(sessionList.value.map(({ event }) => event))) {
        if (queue.isActive && isOnline.value) await getQueue(otherId).prefetch();
      }
    });
    return () => {
      queue.isActive = false;
    };
  }, [queue, isOnline.value]);
  return queue;
}

function getQueue(eventId: string) {
  const request = buildRequest(eventId);
  const key = JSON.stringify(request ?? eventId);
  const queue =
    queues.get(key) ??
    new ScrambleQueue({
      request,
      saved: getDraft<QueuedScramble[]>(`timer.scrambles.${key}`, []),
      // A fewest-moves or multi-blind attempt lasts up to an hour, so it must survive a reload.
      savesCurrent: findEvent(eventId)?.result !== "time",
    });
  queues.set(key, queue);
  return queue;
}

function buildRequest(eventId: string) {
  const event = findEvent(eventId);
  if (!event) return undefined;
  const { value } = settings;
  const request: ScrambleRequest = { event: eventId };
  if (event.result === "multi") request.cubes = value.multi_blind_cubes;
  if (event.cases) request.cases = value.cases[eventId]?.join(",") ?? "";
  if (event.cases && value.adaptive_training) request.adaptive = true;
  if (eventId === "333cross") request.cross = value.cross_length;
  // The setting's length is too short for a bigger cube.
  const allowsRandomMoves = event.size && event.size <= 3 && !event.training;
  if (allowsRandomMoves && value.scramble_kind === "moves") {
    request[value.scramble_in_quarter_turns ? "quarter_turns" : "moves"] = value.scramble_length;
  }
  return request;
}
