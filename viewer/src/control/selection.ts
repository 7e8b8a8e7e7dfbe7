// Who takes the next order, and which body is being asked about.
import type { Pixel, View } from "../draw/view";
import type { Body, WorldState, Squad } from "../feed/world-state";
import { FREE } from "../wire/packets";

/** A click this many pixels from a body still finds it, however small it is drawn. */
const REACH = 10;

export class Selection {
  inspected: number | undefined;
  /** Rises with every change. */
  version = 0;
  private readonly squads = new Set<number>();
  private readonly freeBodies = new Set<number>();

  /** A soldier brings its whole squad. */
  choose(bodies: readonly Body[], keepsOthers = false): void {
    if (!keepsOthers) {
      this.squads.clear();
      this.freeBodies.clear();
    }
    for (const body of bodies) {
      if (body.group === FREE) this.freeBodies.add(body.number);
      else this.squads.add(body.group);
    }
    this.inspected = bodies.length === 1 ? bodies[0]?.number : undefined;
    this.version++;
  }

  bodiesIn(world: WorldState): Body[] {
    return world.bodies.filter(
      (body): body is Body =>
        body !== undefined &&
        (body.group === FREE ? this.freeBodies.has(body.number) : this.squads.has(body.group)),
    );
  }

  squadsIn(world: WorldState): Squad[] {
    return world.squads.filter(({ number }) => this.squads.has(number));
  }

  /** The selected player, or else the first. */
  playerIn(world: WorldState): Body | undefined {
    return [...this.freeBodiesIn(world), ...world.bodies].find((body) => body?.info.isPlayer);
  }

  /** Free units and players. */
  freeBodiesIn(world: WorldState): Body[] {
    return this.bodiesIn(world).filter(({ group }) => group === FREE);
  }
}

export function bodyAt(view: View, world: WorldState, pixel: Pixel): Body[] {
  let found: Body[] = [];
  let nearest = Infinity;
  for (const body of world.bodies.filter(view.shows)) {
    const waist = view.pixelOf(body, body.info.height / 2);
    const head = view.pixelOf(body, body.info.height);
    const side = view.pixelOf(
      view.camera.alongGround(1, 0).multiplyScalar(body.info.radius).add(body),
      body.info.height / 2,
    );
    if (!waist || !head || !side) continue;
    const from = (other: Pixel) => Math.hypot(other.x - waist.x, other.y - waist.y);
    if (from(pixel) > Math.max(REACH, from(head), from(side)) || from(pixel) >= nearest) continue;
    nearest = from(pixel);
    found = [body];
  }
  return found;
}

export function bodiesBetween(view: View, world: WorldState, from: Pixel, to: Pixel): Body[] {
  return world.bodies.filter(view.shows).filter((body) => {
    const at = view.pixelOf(body, body.info.height / 2);
    return at && (at.x - from.x) * (at.x - to.x) <= 0 && (at.y - from.y) * (at.y - to.y) <= 0;
  });
}
