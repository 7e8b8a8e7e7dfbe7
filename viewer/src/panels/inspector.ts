// The selection, and why the clicked body does what it does.
import type { Desk } from "../control/desk";
import { bodyColour } from "../draw/palette";
import { dutyOf, healthOf, stateOf } from "../feed/moment";
import type { Body } from "../feed/moment";
import { HOSTILE, SHAPES } from "../wire/packets";
import { byId, setText } from "./dom";
import { strengthOf } from "./standards";

export function counted(count: number, one: string, many: string): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

function titleOf(body: Body): string {
  const duty = dutyOf(body);
  const traits = [body.look & HOSTILE ? "hostile" : "", duty === "standard" ? "" : duty].join(" ").trim();
  return traits ? `${body.role.name}, ${traits}` : body.role.name;
}

function showWhy({ selection, moment, feed }: Desk): void {
  const body = selection.inspected === undefined ? undefined : moment.bodies[selection.inspected];
  const note = body && feed.noteOn(body.number);
  byId("why").hidden = !note;
  if (!note) return;
  const activity = note.state.replaceAll("_", " ");
  setText(byId("why-name"), titleOf(body));
  setText(byId("why-text"), note.text);
  setText(byId("why-state"), body.team > 0 ? `${stateOf(body)}, ${activity}` : activity);
  setText(byId("why-health"), body.role.isPlayer ? "the game's" : `${healthOf(body)}%`);
  setText(byId("why-owner"), note.owner || "nobody");
  setText(byId("why-serial"), note.serial ? String(note.serial) : "none");
  setText(byId("why-waits"), note.waitsFor || "nobody");
  setText(byId("why-place"), [body.x, body.y, body.z].map((part) => part.toFixed(2)).join(", "));
}

export function updateInspector(desk: Desk): void {
  const { selection, moment } = desk;
  const bodies = selection.bodiesIn(moment);
  const squads = selection.squadsIn(moment);
  byId("inspector").hidden = !bodies[0];
  if (!bodies[0]) return;
  const names = [...squads, ...selection.lonersIn(moment).map(({ role }) => role)].map(({ name }) => name);
  setText(
    byId("chosen"),
    names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : ""),
  );
  setText(byId("chosen-count"), counted(bodies.length, "body", "bodies"));
  byId("chosen").style.setProperty("--colour", bodyColour(bodies[0]).getStyle());
  const [only] = names.length === 1 ? squads : [];
  const team = moment.teams.find(({ number }) => number === only?.team);
  byId("chosen-stance").hidden = !team;
  if (only && team) setText(byId("chosen-stance"), `${team.name}: ${only.stance}, ${strengthOf(only)}`);
  byId("shapes").hidden = squads.length === 0;
  for (const shape of SHAPES)
    byId(shape).ariaPressed = String(squads.every((squad) => squad.shape === shape));
  showWhy(desk);
}
