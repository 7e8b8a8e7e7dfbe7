// A name over each squad that has no team, and each player and Custodian. Clicking it selects them.
import type { ViewerContext } from "../control/context";
import { bodyColour } from "../draw/palette";
import { centreOf, roleOf, huntOf, isCrouching } from "../feed/world-state";
import type { Body } from "../feed/world-state";
import { NO_LOOK, NO_MOVEMENT } from "../wire/packets";
import { byId, make, setText } from "./dom";

/** More than this would hide the crowd. */
const MOST_LABELS = 24;
/** Metres over the head. */
const POLE = 1.6;

/** The middle of a squad that bends round a corner may be inside a wall, so the label follows the nearest soldier. */
function anchorOf(bodies: Body[], last: number | undefined): Body {
  const centre = centreOf(bodies);
  // The last choice is favoured, or the label would hop about.
  const away = ({ x, y, z, number, info }: Body) =>
    Math.hypot(x - centre.x, y - centre.y, z - centre.z) - (number === last ? 5 * info.radius : 0);
  return bodies.reduce((best, body) => (away(body) < away(best) ? body : best));
}

function captionOf(body: Body): string {
  const locked = [body.flags & NO_MOVEMENT && "move", body.flags & NO_LOOK && "look"].filter(Boolean);
  if (locked.length > 0) return `${body.info.name}: cannot ${locked.join(" or ")}`;
  if (isCrouching(body)) return `${body.info.name}: crouching`;
  return huntOf(body) === "none" ? body.info.name : `${body.info.name}: ${huntOf(body)}`;
}

export class NameLabels {
  private readonly labels: { element: HTMLElement; bodies: Body[]; anchor?: number }[] = [];

  constructor(private readonly context: ViewerContext) {}

  update(): void {
    const { world, view } = this.context;
    const leads = world.bodies
      .filter(view.shows)
      .filter((body) => body.info.isPlayer || roleOf(body) === "custodian");
    const groups = [
      ...world.squads.filter(({ team }) => team === 0),
      ...leads.map((body) => ({ name: captionOf(body), soldiers: [body] })),
    ];
    const shown = groups.length > MOST_LABELS ? [] : groups;
    for (const { element } of this.labels.splice(shown.length)) element.remove();
    shown.forEach(({ name, soldiers }, index) => {
      const label = (this.labels[index] ??= { element: this.create(index), bodies: [] });
      const anchor = anchorOf(soldiers, label.anchor);
      const at = view.shows(anchor) && view.pixelOf(anchor, anchor.info.height + POLE);
      label.element.hidden = !at;
      if (!at) return;
      label.bodies = soldiers;
      label.anchor = anchor.number;
      setText(label.element, name);
      label.element.style.cssText = `translate:${at.x.toFixed(1)}px ${at.y.toFixed(1)}px;--colour:${bodyColour(anchor).getStyle()}`;
    });
  }

  private create(index: number): HTMLElement {
    const element = make("button", "dotted");
    element.addEventListener("click", ({ shiftKey }) =>
      this.context.selection.choose(this.labels[index]?.bodies ?? [], shiftKey),
    );
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    byId("name-labels").append(element);
    return element;
  }
}
