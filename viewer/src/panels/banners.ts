// A name over each squad and player. Clicking it selects them.
import type { Desk } from "../control/desk";
import { bodyColour } from "../draw/palette";
import { centreOf } from "../feed/moment";
import type { Body } from "../feed/moment";
import { byId, make, setText } from "./dom";

/** More than this would hide the crowd. */
const MOST_BANNERS = 24;
/** Metres over the head. */
const POLE = 1.6;

/** The middle of a squad that bends round a corner may be inside a wall, so the banner has a bearer. */
function bearerOf(bodies: Body[], last: number | undefined): Body {
  const centre = centreOf(bodies);
  // The last bearer is favoured, or the banner would hop about.
  const away = ({ x, y, z, number, role }: Body) =>
    Math.hypot(x - centre.x, y - centre.y, z - centre.z) - (number === last ? 5 * role.radius : 0);
  return bodies.reduce((best, body) => (away(body) < away(best) ? body : best));
}

export class Banners {
  private readonly banners: { element: HTMLElement; bodies: Body[]; bearer?: number }[] = [];

  constructor(private readonly desk: Desk) {}

  update(): void {
    const { moment, view } = this.desk;
    const players = moment.bodies.filter(view.shows).filter(({ role }) => role.isPlayer);
    const groups = [...moment.squads, ...players.map((body) => ({ name: body.role.name, soldiers: [body] }))];
    const shown = groups.length > MOST_BANNERS ? [] : groups;
    for (const { element } of this.banners.splice(shown.length)) element.remove();
    shown.forEach(({ name, soldiers }, index) => {
      const banner = (this.banners[index] ??= { element: this.raise(index), bodies: [] });
      const bearer = bearerOf(soldiers, banner.bearer);
      const at = view.shows(bearer) && view.pixelOf(bearer, bearer.role.height + POLE);
      banner.element.hidden = !at;
      if (!at) return;
      banner.bodies = soldiers;
      banner.bearer = bearer.number;
      setText(banner.element, name);
      banner.element.style.cssText = `translate:${at.x.toFixed(1)}px ${at.y.toFixed(1)}px;--colour:${bodyColour(bearer).getStyle()}`;
    });
  }

  private raise(index: number): HTMLElement {
    const element = make("button", "dotted");
    element.addEventListener("click", ({ shiftKey }) =>
      this.desk.selection.choose(this.banners[index]?.bodies ?? [], shiftKey),
    );
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    byId("banners").append(element);
    return element;
  }
}
