// A replay's scrubber, with a mark for its events.
import type { ViewerContext } from "../control/context";
import type { Replay } from "../feed/replay";
import type { SceneEvent } from "../wire/packets";
import { byId, inputById, make, onClick } from "./dom";
import { describe, isNotable, toneOf } from "./events";

/** Events closer than this share of the timeline have one mark between them. */
const GRAIN = 1 / 200;
const MOST_IN_TITLE = 8;

function marksOf(replay: Replay): HTMLElement[] {
  const length = Math.max(1, replay.lastTick - replay.firstTick);
  const clusters = new Map<number, SceneEvent[]>();
  for (const event of replay.events.filter(isNotable)) {
    const place = Math.floor((event.tick - replay.firstTick) / length / GRAIN);
    const cluster = clusters.get(place) ?? [];
    cluster.push(event);
    clusters.set(place, cluster);
  }
  return [...clusters.values()].map((events) => {
    const tick = events.at(-1)?.tick ?? 0;
    const mark = make("button", [...new Set(events.map(toneOf))].join(" "));
    const more = events.length > MOST_IN_TITLE ? [`and ${events.length - MOST_IN_TITLE} more`] : [];
    mark.title = [...events.slice(0, MOST_IN_TITLE).map(describe), ...more].join("\n");
    mark.style.left = `${(100 * (tick - replay.firstTick)) / length}%`;
    mark.addEventListener("click", () => {
      replay.setPaused(true);
      replay.seek(tick);
    });
    return mark;
  });
}

export function timeline(context: ViewerContext, replay: Replay): () => void {
  const scrubber = inputById("scrubber");
  scrubber.min = String(replay.firstTick);
  scrubber.max = String(replay.lastTick);
  scrubber.addEventListener("input", () => {
    replay.setPaused(true);
    replay.seek(scrubber.valueAsNumber);
  });
  onClick("back", () => replay.step(-1));
  byId("marks").replaceChildren(...marksOf(replay));
  byId("hash").textContent = `final hash ${replay.hash}`;
  return () => (scrubber.valueAsNumber = Math.floor(context.world.tick));
}
