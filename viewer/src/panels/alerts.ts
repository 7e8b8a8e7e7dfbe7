// A badge over each unit that is suspicious, is looking into a noise, or is opening a door.
import type { ViewerContext } from "../control/context";
import { roleOf, suspicionOf } from "../feed/world-state";
import type { Body } from "../feed/world-state";
import { INVESTIGATING, OPENING_DOOR } from "../wire/packets";
import { byId, make } from "./dom";

/** More than this would hide the crowd. */
const MOST_BADGES = 48;
/** Metres over the head. */
const LIFT = 0.6;

function alertOf(body: Body): { kind: string; text: string } | undefined {
  // A Custodian's label gives her hunt.
  if (body.info.isPlayer || roleOf(body) === "custodian") return undefined;
  if (body.flags & OPENING_DOOR) return { kind: "opening", text: "opening" };
  const suspicion = suspicionOf(body);
  if (suspicion === 100) return { kind: "aware", text: "!" };
  if (suspicion > 0) return { kind: "suspicious", text: "?" };
  return body.flags & INVESTIGATING ? { kind: "investigating", text: "?" } : undefined;
}

export function showAlerts({ world, view }: ViewerContext): void {
  const badges: HTMLElement[] = [];
  for (const body of world.bodies.filter(view.shows)) {
    const alert = alertOf(body);
    const at = alert && view.pixelOf(body, body.info.height + LIFT);
    if (!at) continue;
    const badge = make("span", alert.kind, alert.text);
    badge.style.cssText = `translate:${at.x.toFixed(1)}px ${at.y.toFixed(1)}px;--suspicion:${suspicionOf(body)}%`;
    if (badges.push(badge) === MOST_BADGES) break;
  }
  byId("alerts").replaceChildren(...badges);
}
