// The latest events, in words.
import { lastAt } from "../feed/moment";
import type { SceneEvent } from "../wire/packets";
import { byId, make } from "./dom";

const SHOWN = 6;
const SEARCHED = 1000;
const SETBACKS = ["unreachable", "blocked", "timed_out", "trapped", "fell_short"];

/** The comings and goings of idle units would crowd out all else. */
export function isNotable({ event, purpose }: SceneEvent): boolean {
  return purpose !== "roam" && purpose !== "dock" && event !== "undocked";
}

export function toneOf({ event, result, reason }: SceneEvent): "good" | "bad" | "plain" {
  if (reason !== undefined || event === "stunned" || SETBACKS.includes(result ?? event)) return "bad";
  return result === "arrived" ? "good" : "plain";
}

export function describe(happening: SceneEvent): string {
  const { event, who, purpose, result, reason, blocker, link, target, charger, zone, owner } = happening;
  const deed = event === "move_started" && purpose === "pursue" ? "pursues" : (result ?? event);
  const what = `${deed}${reason ? ` (${reason})` : ""}`.replaceAll("_", " ");
  const object = link ?? target ?? charger ?? zone ?? owner;
  return `${who ? `${who}: ` : ""}${what}${object ? ` (${object})` : ""}${blocker ? ` by ${blocker}` : ""}`;
}

export class EventLog {
  private newest: SceneEvent | undefined;

  update(events: readonly SceneEvent[], tick: number, tickRate: number): void {
    const last = lastAt(events, tick);
    if (events[last] === this.newest) return;
    this.newest = events[last];
    const rows = events
      .slice(Math.max(0, last + 1 - SEARCHED), last + 1)
      .filter(isNotable)
      .slice(-SHOWN)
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
