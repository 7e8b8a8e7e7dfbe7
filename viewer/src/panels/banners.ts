// A name over each squad that has no team, and each player and Custodian. Clicking it selects them.
import type { Desk } from "../control/desk";
import { bodyColour } from "../draw/palette";
import { centreOf, dutyOf, huntOf } from "../feed/moment";
import type { Body } from "../feed/moment";
import { NO_LOOK, NO_MOVEMENT } from "../wire/packets";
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

function captionOf(body: Body): string {
  const locked = [body.look & NO_MOVEMENT && "move", body.look & NO_LOOK && "look"].filter(Boolean);
  if (locked.length > 0) return `${body.role.name}: cannot ${locked.join(" or ")}`;
  return huntOf(body) === "none" ? body.role.name : `${body.role.name}: ${huntOf(body)}`;
}

export class Banners {
  private readonly banners: { element: HTMLElement; bodies: Body[]; bearer?: number }[] = [];

  constructor(private readonly desk: Desk) {}

  update(): void {
    const { moment, view } = this.desk;
    const leads = moment.bodies
      .filter(view.shows)
      .filter((body) => body.role.isPlayer || dutyOf(body) === "custodian");
    const groups = [
      ...moment.squads.filter(({ team }) => team === 0),
      ...leads.map((body) => ({ name: captionOf(body), soldiers: [body] })),
    ];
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
