// The selection, and why the clicked body does what it does.
import type { ViewerContext } from "../control/context";
import { bodyColour } from "../draw/palette";
import { roleOf, healthOf, stateOf, suspicionOf } from "../feed/world-state";
import type { Body } from "../feed/world-state";
import { HOSTILE, SHAPES } from "../wire/packets";
import { byId, setText } from "./dom";
import { strengthOf } from "./squad-flags";

export function counted(count: number, one: string, many: string): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

function titleOf(body: Body): string {
  const role = roleOf(body);
  const traits = [body.flags & HOSTILE ? "hostile" : "", role === "standard" ? "" : role].join(" ").trim();
  return traits ? `${body.info.name}, ${traits}` : body.info.name;
}

function showExplanation({ selection, world, feed }: ViewerContext): void {
  const body = selection.inspected === undefined ? undefined : world.bodies[selection.inspected];
  const explanation = body && feed.explanationOf(body.number);
  byId("why").hidden = !explanation;
  if (!explanation) return;
  const activity = explanation.state.replaceAll("_", " ");
  setText(byId("why-name"), titleOf(body));
  setText(byId("why-text"), explanation.text);
  setText(byId("why-state"), body.team > 0 ? `${stateOf(body)}, ${activity}` : activity);
  setText(byId("why-health"), body.info.isPlayer ? "the game's" : `${healthOf(body)}%`);
  for (const row of ["why-suspicion-name", "why-suspicion"]) byId(row).hidden = !(body.flags & HOSTILE);
  setText(byId("why-suspicion"), `${suspicionOf(body)}%`);
  setText(byId("why-owner"), explanation.owner || "nobody");
  setText(byId("why-serial"), explanation.serial ? String(explanation.serial) : "none");
  setText(byId("why-waits"), explanation.waitsFor || "nobody");
  setText(byId("why-place"), [body.x, body.y, body.z].map((part) => part.toFixed(2)).join(", "));
}

export function updateInspector(context: ViewerContext): void {
  const { selection, world } = context;
  const bodies = selection.bodiesIn(world);
  const squads = selection.squadsIn(world);
  byId("inspector").hidden = !bodies[0];
  if (!bodies[0]) return;
  const names = [...squads, ...selection.freeBodiesIn(world).map(({ info }) => info)].map(({ name }) => name);
  setText(
    byId("chosen"),
    names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : ""),
  );
  setText(byId("chosen-count"), counted(bodies.length, "body", "bodies"));
  byId("chosen").style.setProperty("--colour", bodyColour(bodies[0]).getStyle());
  const [only] = names.length === 1 ? squads : [];
  const team = world.teams.find(({ number }) => number === only?.team);
  byId("chosen-stance").hidden = !team;
  if (only && team) setText(byId("chosen-stance"), `${team.name}: ${only.stance}, ${strengthOf(only)}`);
  byId("shapes").hidden = squads.length === 0;
  for (const shape of SHAPES)
    byId(shape).ariaPressed = String(squads.every((squad) => squad.shape === shape));
  showExplanation(context);
}
