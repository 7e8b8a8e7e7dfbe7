// The form that summons a formation, and a card for each one that stands.
import type { Controller } from "../control/controller";
import type { ViewerContext } from "../control/context";
import type { Summons } from "../wire/commands";
import type { Formation } from "../wire/packets";
import { byId, inputById, make, onClick, setText } from "./dom";

const MOST_CARDS = 4;
const WAYS = { front: "Open", back: "Open back", none: "Shut" };
const SUPPORT: Record<string, Partial<Summons>> = {
  called: { support: "established" },
  gate: { support: "contained", gate: true },
};
const OPENINGS: Record<string, string> = {
  advancing: "it is advancing",
  gate: "the gate is open",
  display: "it is only for show",
  open_pattern: "this pattern never closes",
  escape: "an escape is left",
  unit_off_slot: "a unit is off its slot",
  subject_away: "its subject is not inside",
  drop: "there is a drop",
  low_wall: "a wall is low enough to cross",
  link: "a link leads out",
  other_floor: "another floor can be reached",
  unknown_terrain: "the level is not loaded there",
};

function verdictOn({ state, opening, width }: Formation): string {
  if (state === "tracking") return "Closing in on its subject";
  if (state === "searching") return "Its subject is out of sight";
  if (opening === "assembling") return "";
  const metres = `${width.toFixed(2)} m`;
  if (opening === "none") return width > 0 ? `Sealed: the widest gap is ${metres}` : "Sealed";
  if (opening === "gap") return width > 0 ? `Open: there is a gap of ${metres}` : "Open: there is a gap";
  return `Open: ${OPENINGS[opening] ?? opening}`;
}

function button(text: string, act: () => void): HTMLElement {
  const element = make("button", "", text);
  element.addEventListener("click", act);
  return element;
}

class Card {
  readonly element: HTMLElement;
  private readonly state = make("p", "quiet");
  private readonly verdict = make("p", "");

  constructor({ name, ways }: Formation, controller: Controller | undefined) {
    this.element = make("li", "", make("h1", "", name), this.state, this.verdict);
    if (!controller) return;
    const buttons = ways.map((way) => button(WAYS[way], () => controller.openWay(name, way)));
    buttons.push(button("Release", () => controller.release(name)));
    this.element.append(make("div", "buttons", ...buttons));
  }

  show(formation: Formation): void {
    const { pattern, state, way, opening } = formation;
    setText(this.state, `${pattern.replaceAll("_", " ")}, ${state}${way === "none" ? "" : `, ${way} open`}`);
    setText(this.verdict, verdictOn(formation));
    const tone = opening === "none" ? "good" : "bad";
    this.verdict.className = state === "tracking" ? "" : tone;
  }
}

export function formationCards(context: ViewerContext): () => void {
  let cards: Card[] = [];
  let shown = "[]";
  return () => {
    const { formations } = context.world;
    const newest = formations.slice(-MOST_CARDS);
    // The cards stay where they can, so that a button is not replaced between a press and its release.
    const wanted = JSON.stringify(newest.map(({ name, ways }) => [name, ways]));
    if (wanted !== shown) {
      cards = newest.map((formation) => new Card(formation, context.controller));
      byId("formation-list").replaceChildren(...cards.map(({ element }) => element));
      byId("formations").hidden = cards.length === 0;
      shown = wanted;
    }
    newest.forEach((formation, i) => cards[i]?.show(formation));
    const more = formations.length - newest.length;
    setText(byId("formations-more"), more > 0 ? `and ${more} more` : "");
  };
}

export function summonsForm(context: ViewerContext, controller: Controller): () => void {
  const word = (id: string) => (byId(id) as HTMLSelectElement).value;
  const [count, radius] = [inputById("form-count"), inputById("form-radius")];
  onClick("summon", () => {
    if (!count.reportValidity() || !radius.reportValidity()) return;
    controller.summon({
      pattern: word("form-pattern"),
      count: Number(count.value),
      radius: Number(radius.value),
      assembly: word("form-assembly"),
      escape: word("form-escape"),
      track: inputById("form-track").checked,
      ...SUPPORT[word("form-support")],
    });
  });
  return () => (byId("summons").hidden = !context.world.bodies.some((body) => body?.info.isPlayer));
}
