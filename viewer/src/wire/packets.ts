// What the program sends, live and in a replay alike.
import type { Reader } from "./reader";

/** Metres in one unit of length on the wire. */
export const MILLIMETRE = 0.001;
/**
 * A pose is x, y, z, a heading in degrees, a group (a squad's number or one of the three below), a look, and the
 * ticks of its last attack and of its last wound or its death.
 */
export const POSE_SIZE = 8;
export const FREE = -1;
export const ABSENT = -2;
/** Of a free unit that has died. The dead of the first squad have one less, and so on down. */
export const FALLEN = -3;
/** A look is a duty's number in its lowest three bits, and the flags and fields below. */
export const DUTIES = ["standard", "blocker", "spotter", "general", "pacifier", "custodian"] as const;
export const DUTY = 7;
export const HOSTILE = 8;
export const DOCKED = 16;
export const STUNNED = 32;
/** Of a player whose axis is locked, or disabled by the game. */
export const NO_MOVEMENT = 64;
export const NO_LOOK = 128;
/** A Custodian's hunt has its number in the three bits from this one. */
export const HUNT_SHIFT = 8;
export const HUNTS = ["none", "searching", "stalking", "pursuing", "attacking", "holding"] as const;
/** A soldier's state is in the next two, and the percentage of its health that it has lost in the rest. */
export const STATE_SHIFT = 11;
export const STATES = ["following its slot", "engaged", "returning"] as const;
export const WOUNDS_SHIFT = 13;
/** A squad is its shape, files and spacing, its team, its stance, its fallen, and its commander's x, y and z. */
export const SQUAD_SIZE = 9;
export const STANCES = ["hold", "advance", "charge", "retreat"] as const;
export type Stance = (typeof STANCES)[number];
export const SHAPES = ["line", "column", "wedge"] as const;
export type Shape = (typeof SHAPES)[number];

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** Shapes as apps/maniple/viewer/debug_layers.hpp lays them out. */
export interface Layer {
  name: string;
  lines: Int32Array;
  triangles: Int32Array;
  circles: Int32Array;
}

export interface Scenery {
  title: string;
  tickRate: number;
  vertices: Int32Array;
  /** Of the triangles that block both bodies and sight, only bodies, and only sight. */
  corners: Int32Array;
  glass: Int32Array;
  smoke: Int32Array;
  layers: Layer[];
  /** The level's own, which never change. */
  fixtures: Layer[];
}

export interface Role {
  name: string;
  radius: number;
  height: number;
  /** Seconds from the start of an attack to its hit. */
  windUp: number;
  isPlayer: boolean;
}

export interface Cast {
  bodies: Role[];
  squads: string[];
  /** Team 1 is the first. */
  teams: string[];
}

export const NO_CAST: Cast = { bodies: [], squads: [], teams: [] };

export interface Door {
  name: string;
  isOpen: boolean;
  /** The middle of its underside. */
  at: Point;
  facing: Point;
  /** Along its facing, up, and across. */
  size: Point;
}

export type Way = "none" | "front" | "back";

export interface Formation {
  name: string;
  pattern: string;
  state: "assembling" | "established" | "advancing";
  /** Why it does not contain its subject; "none" if it does. */
  opening: string;
  /** Metres, of its widest gap. */
  width: number;
  way: Way;
  /** Those that it opens on request. */
  ways: Way[];
  /** The holder and the width of each shield that is up. */
  shields: [string, number][];
}

export interface Note {
  body: number;
  owner: string;
  serial: number;
  state: string;
  waitsFor: string;
  text: string;
}

export interface SceneEvent {
  tick: number;
  event: string;
  who?: string;
  /** Of a formation. */
  name?: string;
  result?: string;
  reason?: string;
  blocker?: string;
  link?: string;
  purpose?: string;
  target?: string;
  owner?: string;
  charger?: string;
  zone?: string;
  conclusion?: string;
  reply?: string;
  hunt?: string;
  state?: string;
  attacker?: string;
  cue?: string;
  axis?: string;
  destination?: [number, number, number];
  /** These four are of speech. */
  interrupts?: string;
  bank?: string;
  text?: string;
  seconds?: number;
}

/** That of the speech event with the same `tick` and `who`. */
export interface Sound {
  tick: number;
  who: string;
  /** Samples a second. */
  rate: number;
  samples: Int8Array;
}

export interface Status {
  revision: number;
  take: number;
  scenery: number;
  castSize: number;
  edition: number;
  eventCount: number;
  soundCount: number;
  paused: boolean;
  speed: number;
  error: string;
}

/** Whatever is optional is sent only when it is new or asked for. */
export interface Frame {
  tick: number;
  poses: Int32Array;
  squads: Int32Array;
  cast?: Cast;
  events?: SceneEvent[];
  sounds?: Sound[];
  notes?: (Note | null)[];
  layers?: Layer[];
  /** Layers that last until they are sent again. */
  fixtures?: Layer[];
  doors?: Door[];
  formations?: Formation[];
  /** The tick; 0 if no grace is on. */
  graceEnds?: number;
  status?: Status;
  hash?: string;
}

export function readLayers(reader: Reader, names: string[]): Layer[] {
  return names.map((name) => ({ name, lines: reader.run(), triangles: reader.run(), circles: reader.run() }));
}

export function readScenery(reader: Reader): Scenery {
  const head = reader.line() as { title: string; tickRate: number; layers: string[]; fixtures: string[] };
  return {
    ...head,
    vertices: reader.run(),
    corners: reader.run(),
    glass: reader.run(),
    smoke: reader.run(),
    layers: readLayers(reader, head.layers),
    fixtures: readLayers(reader, head.fixtures),
  };
}

export function readFrame(reader: Reader): Frame {
  const head = reader.line() as Omit<Frame, "poses" | "squads" | "layers" | "fixtures" | "sounds"> & {
    sounds?: Omit<Sound, "samples">[];
    layers?: string[];
    fixtures?: string[];
  };
  return {
    ...head,
    poses: reader.run(),
    squads: reader.run(),
    fixtures: head.fixtures && readLayers(reader, head.fixtures),
    layers: head.layers && readLayers(reader, head.layers),
    sounds: head.sounds?.map((sound) => ({ ...sound, samples: new Int8Array(reader.run()) })),
  };
}
