// Who takes the next order, and which body is being asked about.
import type { Pixel, View } from "../draw/view";
import type { Body, Moment, Squad } from "../feed/moment";
import { FREE } from "../wire/packets";

/** A click this many pixels from a body still finds it, however small it is drawn. */
const REACH = 10;

export class Selection {
  inspected: number | undefined;
  /** Rises with every change. */
  version = 0;
  private readonly squads = new Set<number>();
  private readonly loners = new Set<number>();

  /** A soldier brings its whole squad. */
  choose(bodies: readonly Body[], keepsOthers = false): void {
    if (!keepsOthers) {
      this.squads.clear();
      this.loners.clear();
    }
    for (const body of bodies) {
      if (body.group === FREE) this.loners.add(body.number);
      else this.squads.add(body.group);
    }
    this.inspected = bodies.length === 1 ? bodies[0]?.number : undefined;
    this.version++;
  }

  bodiesIn(moment: Moment): Body[] {
    return moment.bodies.filter(
      (body): body is Body =>
        body !== undefined &&
        (body.group === FREE ? this.loners.has(body.number) : this.squads.has(body.group)),
    );
  }

  squadsIn(moment: Moment): Squad[] {
    return moment.squads.filter(({ number }) => this.squads.has(number));
  }

  /** Free units and players. */
  /** The selected player, or else the first. */
  playerIn(moment: Moment): Body | undefined {
    return [...this.lonersIn(moment), ...moment.bodies].find((body) => body?.role.isPlayer);
  }

  lonersIn(moment: Moment): Body[] {
    return this.bodiesIn(moment).filter(({ group }) => group === FREE);
  }
}

export function bodyAt(view: View, moment: Moment, pixel: Pixel): Body[] {
  let found: Body[] = [];
  let nearest = Infinity;
  for (const body of moment.bodies.filter(view.shows)) {
    const waist = view.pixelOf(body, body.role.height / 2);
    const head = view.pixelOf(body, body.role.height);
    const side = view.pixelOf(
      view.camera.alongGround(1, 0).multiplyScalar(body.role.radius).add(body),
      body.role.height / 2,
    );
    if (!waist || !head || !side) continue;
    const from = (other: Pixel) => Math.hypot(other.x - waist.x, other.y - waist.y);
    if (from(pixel) > Math.max(REACH, from(head), from(side)) || from(pixel) >= nearest) continue;
    nearest = from(pixel);
    found = [body];
  }
  return found;
}

export function bodiesBetween(view: View, moment: Moment, from: Pixel, to: Pixel): Body[] {
  return moment.bodies.filter(view.shows).filter((body) => {
    const at = view.pixelOf(body, body.role.height / 2);
    return at && (at.x - from.x) * (at.x - to.x) <= 0 && (at.y - from.y) * (at.y - to.y) <= 0;
  });
}
