// The latest events, in words.
import { lastAt } from "../feed/moment";
import type { SceneEvent } from "../wire/packets";
import { byId, make } from "./dom";

const SHOWN = 6;
const SETBACKS = ["unreachable", "blocked", "timed_out", "trapped", "fell_short"];

export function toneOf({ event, result, reason }: SceneEvent): "good" | "bad" | "plain" {
  if (reason !== undefined || SETBACKS.includes(result ?? event)) return "bad";
  return result === "arrived" ? "good" : "plain";
}

export function describe({ event, who, result, reason, blocker, link }: SceneEvent): string {
  const what = `${result ?? event}${reason ? ` (${reason})` : ""}`.replaceAll("_", " ");
  return `${who ? `${who}: ` : ""}${what}${link ? ` (${link})` : ""}${blocker ? ` by ${blocker}` : ""}`;
}

export class EventLog {
  private newest: SceneEvent | undefined;

  update(events: readonly SceneEvent[], tick: number, tickRate: number): void {
    const last = lastAt(events, tick);
    if (events[last] === this.newest) return;
    this.newest = events[last];
    const rows = events
      .slice(Math.max(0, last + 1 - SHOWN), last + 1)
      .map((event) =>
        make(
          "li",
          toneOf(event),
          make("time", "", `${(event.tick / tickRate).toFixed(1)} s`),
          describe(event),
        ),
      );
    byId("log").replaceChildren(...rows);
  }
}
