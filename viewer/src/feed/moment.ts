// The bodies at an instant, which may lie between two frames.
import { ABSENT, DUTIES, DUTY, HUNTS, HUNT_SHIFT, MILLIMETRE, POSE_SIZE, SHAPES } from "../wire/packets";
import type { Cast, Formation, Frame, Layer, Point, Role, Shape } from "../wire/packets";

/** No body walks so many metres in a tick, so it was put there, and is not drawn in between. */
const LEAP = 4;

export type { Point };

export interface Body extends Point {
  number: number;
  role: Role;
  /** Radians from +X towards +Z. */
  heading: number;
  group: number;
  look: number;
  /** Metres a tick. */
  pace: number;
}

export interface Squad {
  number: number;
  name: string;
  shape: Shape;
  files: number;
  spacing: number;
  soldiers: Body[];
}

export interface Moment {
  tick: number;
  /** By number; undefined for one that has been removed. */
  bodies: (Body | undefined)[];
  /** Those that have soldiers. */
  squads: Squad[];
  layers: Layer[];
  /** Each is the same object for as long as it does not change. */
  fixtures: Layer[];
  formations: Formation[];
  /** The ticks of it that are left. */
  grace: number;
}

/** A frame, with what earlier ones said and it does not repeat. */
export type Still = Frame & { cast: Cast; layers: Layer[] };

/** The fixtures in force after a frame. */
export function fixturesAfter(last: Still | undefined, { fixtures: news }: Frame): Layer[] {
  const known = last?.fixtures ?? [];
  return news ? [...known.filter((old) => news.every(({ name }) => name !== old.name)), ...news] : known;
}

function bodyBetween(from: Still, to: Still, share: number, role: Role, number: number): Body | undefined {
  const start = number * POSE_SIZE;
  const group = from.poses[start + 4] ?? ABSENT;
  if (group === ABSENT) return undefined;
  const at = (field: number) => from.poses[start + field] ?? 0;
  const step = (field: number) => (to.poses[start + field] ?? 0) - at(field);
  const pace = (Math.hypot(step(0), step(2)) * MILLIMETRE) / Math.max(1, to.tick - from.tick);
  const part = pace > LEAP || to.poses[start + 4] === ABSENT ? 0 : share;
  const turn = ((step(3) + 540) % 360) - 180;
  return {
    number,
    role,
    x: (at(0) + step(0) * part) * MILLIMETRE,
    y: (at(1) + step(1) * part) * MILLIMETRE,
    z: (at(2) + step(2) * part) * MILLIMETRE,
    heading: ((at(3) + turn * part) * Math.PI) / 180,
    group,
    look: at(5),
    pace,
  };
}

/** The index of the last item at or before a tick, or -1. */
export function lastAt(items: readonly { tick: number }[], tick: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.tick ?? 0) <= tick) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function momentAt(stills: readonly Still[], tick: number): Moment {
  const index = Math.max(0, lastAt(stills, tick));
  const from = stills[index];
  if (!from) return { tick: 0, bodies: [], squads: [], layers: [], fixtures: [], formations: [], grace: 0 };
  const to = stills[index + 1] ?? from;
  const share = to.tick > from.tick ? Math.max(0, tick - from.tick) / (to.tick - from.tick) : 0;
  const bodies = from.cast.bodies.map((role, number) => bodyBetween(from, to, share, role, number));
  const squads = from.cast.squads.map<Squad>((name, number) => ({
    number,
    name,
    shape: SHAPES[from.squads[3 * number] ?? 0] ?? "line",
    files: from.squads[3 * number + 1] ?? 1,
    spacing: (from.squads[3 * number + 2] ?? 0) * MILLIMETRE,
    soldiers: [],
  }));
  for (const body of bodies) {
    if (body && body.group >= 0) squads[body.group]?.soldiers.push(body);
  }
  return {
    tick,
    bodies,
    squads: squads.filter((squad) => squad.soldiers.length > 0),
    layers: from.layers,
    fixtures: from.fixtures ?? [],
    formations: from.formations ?? [],
    grace: Math.max(0, (from.graceEnds ?? 0) - tick),
  };
}

/** What the library calls a unit's role. */
export function dutyOf({ look }: Body): (typeof DUTIES)[number] {
  return DUTIES[look & DUTY] ?? "standard";
}

export function huntOf({ look }: Body): (typeof HUNTS)[number] {
  return HUNTS[look >> HUNT_SHIFT] ?? "none";
}

export function centreOf(points: readonly Point[]): Point {
  const mean = (axis: keyof Point) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y"), z: mean("z") };
}
