// The latest events, in words.
import { lastAt } from "../feed/moment";
import type { SceneEvent } from "../wire/packets";
import { byId, make } from "./dom";

const SHOWN = 6;
const SEARCHED = 1000;
const SETBACKS = ["unreachable", "blocked", "timed_out", "trapped", "fell_short"];
const ROUTINE = ["roam", "dock", "formation", "undocked", "unit_reserved", "unit_released"];

/** The comings and goings of idle units, and of a formation's, would crowd out all else. */
export function isNotable({ event, purpose }: SceneEvent): boolean {
  return !ROUTINE.includes(purpose ?? event);
}

export function toneOf({ event, result, reason }: SceneEvent): "good" | "bad" | "plain" {
  if (event === "formation_released") return "plain";
  if (reason !== undefined || event === "stunned" || SETBACKS.includes(result ?? event)) return "bad";
  return result === "arrived" || event === "containment_confirmed" ? "good" : "plain";
}

export function describe(happening: SceneEvent): string {
  const {
    event,
    name,
    who = name,
    purpose,
    result,
    reason,
    blocker,
    link,
    target,
    charger,
    zone,
    owner,
  } = happening;
  const deed = event === "move_started" && purpose === "pursue" ? "pursues" : (result ?? event);
  const what = `${deed}${reason && reason !== "released" ? ` (${reason})` : ""}`.replaceAll("_", " ");
  const object = name === undefined ? (link ?? target ?? charger ?? zone ?? owner) : undefined;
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
