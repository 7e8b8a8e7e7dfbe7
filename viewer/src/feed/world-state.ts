// The world at an instant, interpolated between two frames.
import {
  ABSENT,
  ROLES,
  ROLE_MASK,
  DEAD,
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
  DAMAGE_SHIFT,
  HEIGHT_SHIFT,
  SUSPICION_SHIFT,
} from "../wire/packets";
import type { Roster, Formation, Frame, Layer, Point, BodyInfo, Shape, Stance } from "../wire/packets";

/** No body walks so many metres in a tick, so it was teleported, and is not interpolated. */
const TELEPORT_SPEED = 4;

export type { Point };

export interface Body extends Point {
  number: number;
  info: BodyInfo;
  /** Radians from +X towards +Z. */
  heading: number;
  group: number;
  flags: number;
  /** Metres a tick. */
  speed: number;
  /** Its squad's; 0 for none. */
  team: number;
  /** The ticks of its last attack, and of its last hit or its death; 0 for never. */
  attackTick: number;
  hitTick: number;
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

export interface WorldState {
  tick: number;
  /** By number; undefined for one that has died or been removed. */
  bodies: (Body | undefined)[];
  /** Each lies where it fell, and has the group that it had. */
  dead: Body[];
  teams: Team[];
  /** The squads that have soldiers. */
  squads: Squad[];
  layers: Layer[];
  /** Each is the same object for as long as it does not change. */
  sceneryLayers: Layer[];
  formations: Formation[];
  /** Ticks of grace that are left. */
  grace: number;
}

/** A frame, completed with what earlier frames sent and it does not repeat. */
export type Keyframe = Frame & { roster: Roster; layers: Layer[] };

/** The scenery layers in force after a frame. */
export function sceneryLayersAfter(last: Keyframe | undefined, { sceneryLayers: fresh }: Frame): Layer[] {
  const known = last?.sceneryLayers ?? [];
  return fresh ? [...known.filter((old) => fresh.every(({ name }) => name !== old.name)), ...fresh] : known;
}

function bodyBetween(
  from: Keyframe,
  to: Keyframe,
  tick: number,
  info: BodyInfo,
  number: number,
): Body | undefined {
  const start = number * POSE_SIZE;
  const at = (field: number) => from.poses[start + field] ?? 0;
  const next = (field: number) => to.poses[start + field] ?? 0;
  if ((from.poses[start + 4] ?? ABSENT) === ABSENT) return undefined;
  // What happened between two frames shows from its own tick on.
  const latest = (field: number) => (next(field) > 0 && next(field) <= tick ? next(field) : at(field));
  const isDead = at(4) <= DEAD || (next(4) <= DEAD && next(7) <= tick);
  const group = at(4) <= DEAD ? FREE + DEAD - at(4) : at(4);
  const step = (field: number) => next(field) - at(field);
  const speed = (Math.hypot(step(0), step(2)) * MILLIMETRE) / Math.max(1, to.tick - from.tick);
  const part = speed > TELEPORT_SPEED || next(4) === ABSENT ? 0 : shareOf(from, to, tick);
  const turn = ((step(3) + 540) % 360) - 180;
  return {
    number,
    info,
    x: (at(0) + step(0) * part) * MILLIMETRE,
    y: (at(1) + step(1) * part) * MILLIMETRE,
    z: (at(2) + step(2) * part) * MILLIMETRE,
    heading: ((at(3) + turn * part) * Math.PI) / 180,
    group,
    flags: at(5),
    speed,
    team: group === FREE ? 0 : (from.squads[group * SQUAD_SIZE + 3] ?? 0),
    attackTick: latest(6),
    hitTick: latest(7),
    isDead,
  };
}

function shareOf(from: Keyframe, to: Keyframe, tick: number): number {
  return to.tick > from.tick ? Math.max(0, tick - from.tick) / (to.tick - from.tick) : 0;
}

function squadBetween(from: Keyframe, to: Keyframe, tick: number, name: string, number: number): Squad {
  const at = (field: number) => from.squads[number * SQUAD_SIZE + field] ?? 0;
  const step = (field: number) => (to.squads[number * SQUAD_SIZE + field] ?? 0) - at(field);
  const isTeleport = Math.hypot(step(6), step(8)) * MILLIMETRE > TELEPORT_SPEED * (to.tick - from.tick);
  const part = isTeleport ? 0 : shareOf(from, to, tick);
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

export function worldAt(keyframes: readonly Keyframe[], tick: number): WorldState {
  const index = Math.max(0, lastAt(keyframes, tick));
  const from = keyframes[index];
  if (!from)
    return {
      tick: 0,
      bodies: [],
      dead: [],
      teams: [],
      squads: [],
      layers: [],
      sceneryLayers: [],
      formations: [],
      grace: 0,
    };
  const to = keyframes[index + 1] ?? from;
  const all = from.roster.bodies.map((info, number) => bodyBetween(from, to, tick, info, number));
  const bodies = all.map((body) => (body?.isDead ? undefined : body));
  const dead = all.filter((body): body is Body => body?.isDead === true);
  const squads = from.roster.squads.map((name, number) => squadBetween(from, to, tick, name, number));
  for (const body of bodies) {
    if (body && body.group >= 0) squads[body.group]?.soldiers.push(body);
  }
  for (const { group, hitTick } of dead) {
    const squad = squads[group];
    if (squad && hitTick > from.tick) squad.fallen++;
  }
  return {
    tick,
    bodies,
    dead,
    teams: teamsOf(from.roster.teams, squads),
    squads: squads.filter((squad) => squad.soldiers.length > 0),
    layers: from.layers,
    sceneryLayers: from.sceneryLayers ?? [],
    formations: from.formations ?? [],
    grace: Math.max(0, (from.graceEnds ?? 0) - tick),
  };
}

/** A unit's `Role`. */
export function roleOf({ flags }: Body): (typeof ROLES)[number] {
  return ROLES[flags & ROLE_MASK] ?? "standard";
}

export function huntOf({ flags }: Body): (typeof HUNTS)[number] {
  return HUNTS[(flags >> HUNT_SHIFT) & 7] ?? "none";
}

export function stateOf({ flags }: Body): (typeof STATES)[number] {
  return STATES[(flags >> STATE_SHIFT) & 3] ?? "following its slot";
}

/** In percent. */
export function healthOf({ flags }: Body): number {
  return 100 - ((flags >> DAMAGE_SHIFT) & 127);
}

/** In percent. */
export function suspicionOf({ flags, info }: Body): number {
  return info.isPlayer ? 0 : (flags >> SUSPICION_SHIFT) & 127;
}

/** Metres. A player may be crouching. */
export function heightOf({ flags, info }: Body): number {
  const centimetres = info.isPlayer ? flags >> HEIGHT_SHIFT : 0;
  return centimetres > 0 ? centimetres / 100 : info.height;
}

export function isCrouching(body: Body): boolean {
  return heightOf(body) < body.info.height;
}

export function centreOf(points: readonly Point[]): Point {
  const mean = (axis: keyof Point) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y"), z: mean("z") };
}
