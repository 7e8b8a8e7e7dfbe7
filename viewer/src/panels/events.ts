// The latest events, in words.
import { lastAt } from "../feed/world-state";
import type { SceneEvent } from "../wire/packets";
import { byId, make } from "./dom";

const SHOWN = 6;
const SEARCHED = 1000;
const FAILURES = ["unreachable", "blocked", "timed_out", "trapped", "fell_short", "partial"];
const ATTACKS = ["stunned", "captured", "unit_died"];
const ROUTINE = [
  "roam",
  "patrol",
  "patrol_point_reached",
  "investigate",
  "dock",
  "formation",
  "support",
  "search",
  "advance",
  "charge",
  "retreat",
  "undocked",
  "unit_reserved",
  "unit_released",
  "conversation_beat",
  "speech",
];

/** The routine moves of idle units and of formations would crowd out all else. */
export function isNotable({ event, purpose }: SceneEvent): boolean {
  return !ROUTINE.includes(purpose ?? event);
}

export function toneOf({ event, result, reason, conclusion, state }: SceneEvent): "good" | "bad" | "plain" {
  if (event === "formation_released") return "plain";
  if (state === "retreat") return "bad";
  if (conclusion !== undefined) return conclusion === "completed" ? "plain" : "bad";
  if (reason !== undefined || ATTACKS.includes(event) || FAILURES.includes(result ?? event)) return "bad";
  return result === "arrived" || event === "containment_confirmed" ? "good" : "plain";
}

/** For the events that do not read well as their own name and an object. */
function phraseOf({
  event,
  who = "",
  target = "",
  hunt,
  state = "",
  attacker,
  cue = "",
  axis = "",
  conclusion = "",
}: SceneEvent): string | undefined {
  const words = (name: string) => name.replaceAll("_", " ");
  if (hunt !== undefined) return hunt === "none" ? `${who}: hunts no more` : `${who}: ${hunt} (${target})`;
  if (event === "squad_state") return `${who}: ${state}s${target ? ` (${target})` : ""}`;
  if (event === "unit_died") return `${who}: died${attacker ? ` (${attacker})` : ""}`;
  if (event === "woke") return `${target}: woke (${who})`;
  if (event === "action_requested") return `${who}: action for ${words(cue)}`;
  if (event === "action_ended") return `${who}: action for ${words(cue)} ${words(conclusion)}`;
  return axis ? `${who}: ${axis} ${event === "control_locked" ? "locked" : "restored"}` : undefined;
}

export function describe(sceneEvent: SceneEvent): string {
  const phrase = phraseOf(sceneEvent);
  if (phrase) return phrase;
  const {
    event,
    name,
    who = name,
    purpose,
    result,
    conclusion,
    reason = conclusion,
    blocker,
    link,
    door,
    target,
    charger,
    zone,
    owner,
  } = sceneEvent;
  const verb = event === "move_started" && purpose === "pursue" ? "pursues" : (result ?? event);
  const what = `${verb}${reason && reason !== "released" ? ` (${reason})` : ""}`.replaceAll("_", " ");
  const object = name === undefined ? (link ?? door ?? target ?? charger ?? zone ?? owner) : undefined;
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
