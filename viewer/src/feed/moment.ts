// The bodies at an instant, which may lie between two frames.
import {
  ABSENT,
  DUTIES,
  DUTY,
  FALLEN,
  FREE,
  HUNTS,
  HUNT_SHIFT,
  MILLIMETRE,
  POSE_SIZE,
  SHAPES,
  SQUAD_SIZE,
  STANCES,
  STATES,
  STATE_SHIFT,
  WOUNDS_SHIFT,
} from "../wire/packets";
import type { Cast, Formation, Frame, Layer, Point, Role, Shape, Stance } from "../wire/packets";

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
  /** Its squad's; 0 for none. */
  team: number;
  /** The ticks of its last attack, and of its last wound or its death; 0 for never. */
  swung: number;
  struck: number;
  isDead: boolean;
}

export interface Squad {
  number: number;
  name: string;
  shape: Shape;
  files: number;
  spacing: number;
  soldiers: Body[];
  /** 0 for none. */
  team: number;
  stance: Stance;
  fallen: number;
  commander: Point;
}

export interface Team {
  number: number;
  name: string;
  standing: number;
  fallen: number;
}

export interface Moment {
  tick: number;
  /** By number; undefined for one that has died or been removed. */
  bodies: (Body | undefined)[];
  /** Each lies where it fell, and has the group that it had. */
  dead: Body[];
  teams: Team[];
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

function bodyBetween(from: Still, to: Still, tick: number, role: Role, number: number): Body | undefined {
  const start = number * POSE_SIZE;
  const at = (field: number) => from.poses[start + field] ?? 0;
  const next = (field: number) => to.poses[start + field] ?? 0;
  if ((from.poses[start + 4] ?? ABSENT) === ABSENT) return undefined;
  // What happened between two frames shows from its own tick on.
  const latest = (field: number) => (next(field) > 0 && next(field) <= tick ? next(field) : at(field));
  const isDead = at(4) <= FALLEN || (next(4) <= FALLEN && next(7) <= tick);
  const group = at(4) <= FALLEN ? FREE + FALLEN - at(4) : at(4);
  const step = (field: number) => next(field) - at(field);
  const pace = (Math.hypot(step(0), step(2)) * MILLIMETRE) / Math.max(1, to.tick - from.tick);
  const part = pace > LEAP || next(4) === ABSENT ? 0 : shareOf(from, to, tick);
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
    team: group === FREE ? 0 : (from.squads[group * SQUAD_SIZE + 3] ?? 0),
    swung: latest(6),
    struck: latest(7),
    isDead,
  };
}

function shareOf(from: Still, to: Still, tick: number): number {
  return to.tick > from.tick ? Math.max(0, tick - from.tick) / (to.tick - from.tick) : 0;
}

function squadBetween(from: Still, to: Still, tick: number, name: string, number: number): Squad {
  const at = (field: number) => from.squads[number * SQUAD_SIZE + field] ?? 0;
  const step = (field: number) => (to.squads[number * SQUAD_SIZE + field] ?? 0) - at(field);
  const isLeap = Math.hypot(step(6), step(8)) * MILLIMETRE > LEAP * (to.tick - from.tick);
  const part = isLeap ? 0 : shareOf(from, to, tick);
  const length = (field: number) => (at(field) + step(field) * part) * MILLIMETRE;
  return {
    number,
    name,
    shape: SHAPES[at(0)] ?? "line",
    files: at(1),
    spacing: at(2) * MILLIMETRE,
    soldiers: [],
    team: at(3),
    stance: STANCES[at(4)] ?? "hold",
    fallen: at(5),
    commander: { x: length(6), y: length(7), z: length(8) },
  };
}

function teamsOf(names: readonly string[], squads: readonly Squad[]): Team[] {
  const teams = names.map((name, index) => ({ number: index + 1, name, standing: 0, fallen: 0 }));
  for (const squad of squads) {
    const team = teams[squad.team - 1];
    if (!team) continue;
    team.standing += squad.soldiers.length;
    team.fallen += squad.fallen;
  }
  return teams.filter(({ standing, fallen }) => standing + fallen > 0);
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
  if (!from)
    return {
      tick: 0,
      bodies: [],
      dead: [],
      teams: [],
      squads: [],
      layers: [],
      fixtures: [],
      formations: [],
      grace: 0,
    };
  const to = stills[index + 1] ?? from;
  const all = from.cast.bodies.map((role, number) => bodyBetween(from, to, tick, role, number));
  const bodies = all.map((body) => (body?.isDead ? undefined : body));
  const dead = all.filter((body): body is Body => body?.isDead === true);
  const squads = from.cast.squads.map((name, number) => squadBetween(from, to, tick, name, number));
  for (const body of bodies) {
    if (body && body.group >= 0) squads[body.group]?.soldiers.push(body);
  }
  for (const { group, struck } of dead) {
    const squad = squads[group];
    if (squad && struck > from.tick) squad.fallen++;
  }
  return {
    tick,
    bodies,
    dead,
    teams: teamsOf(from.cast.teams, squads),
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
  return HUNTS[(look >> HUNT_SHIFT) & 7] ?? "none";
}

export function stateOf({ look }: Body): (typeof STATES)[number] {
  return STATES[(look >> STATE_SHIFT) & 3] ?? "following its slot";
}

/** In percent. */
export function healthOf({ look }: Body): number {
  return 100 - (look >> WOUNDS_SHIFT);
}

export function centreOf(points: readonly Point[]): Point {
  const mean = (axis: keyof Point) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y"), z: mean("z") };
}
