// What the program sends, live and in a replay alike.
import type { Reader } from "./reader";

/** Metres in one unit of length on the wire. */
export const MILLIMETRE = 0.001;
/**
 * A pose is x, y, z, a heading in degrees, a group (a squad's number or one of the three below), flags, and the
 * ticks of its last attack and of its last hit or its death.
 */
export const POSE_SIZE = 8;
export const FREE = -1;
export const ABSENT = -2;
/** A free unit that has died. A dead soldier's group is `DEAD - 1 - squad`. */
export const DEAD = -3;
/** The flags have a role's number in their lowest three bits, and then the bits and fields below. */
export const ROLES = ["standard", "blocker", "spotter", "general", "pacifier", "custodian"] as const;
export const ROLE_MASK = 7;
export const HOSTILE = 8;
export const DOCKED = 16;
export const STUNNED = 32;
/** Of a player whose axis is locked, or disabled by the game. */
export const NO_MOVEMENT = 64;
export const NO_LOOK = 128;
/** A Custodian's hunt has its number in the three bits from this one. */
export const HUNT_SHIFT = 8;
export const HUNTS = ["none", "searching", "stalking", "pursuing", "attacking", "holding"] as const;
/** A soldier's state is in the next two, and the percentage of its health that it has lost in seven more. */
export const STATE_SHIFT = 11;
export const STATES = ["following its slot", "engaged", "returning"] as const;
export const DAMAGE_SHIFT = 13;
/** A unit's highest suspicion, as a percentage, is in the seven bits from this one. */
export const SUSPICION_SHIFT = 20;
export const INVESTIGATING = 1 << 27;
export const OPENING_DOOR = 1 << 28;
/** In place of those three a player has its height in centimetres, or 0 if that is its profile's. */
export const HEIGHT_SHIFT = 20;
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
  /** The level's own scenery layers, which never change. */
  sceneryLayers: Layer[];
}

export interface BodyInfo {
  name: string;
  radius: number;
  height: number;
  /** Seconds from the start of an attack to its hit. */
  windUp: number;
  isPlayer: boolean;
}

export interface Roster {
  bodies: BodyInfo[];
  squads: string[];
  /** Team 1 is the first. */
  teams: string[];
}

export const EMPTY_ROSTER: Roster = { bodies: [], squads: [], teams: [] };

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
  state: "assembling" | "established" | "advancing" | "tracking" | "searching";
  /** Why it does not contain its subject; "none" if it does. */
  opening: string;
  /** Metres, of its widest gap. */
  width: number;
  way: Way;
  /** The ways that it opens on request. */
  ways: Way[];
  /** The holder and the width of each shield that is up. */
  shields: [string, number][];
}

export interface Explanation {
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
  door?: string;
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

/** The sound of the speech event with the same `tick` and `who`. */
export interface Sound {
  tick: number;
  who: string;
  /** Samples a second. */
  rate: number;
  samples: Int8Array;
}

export interface Status {
  revision: number;
  run: number;
  scenery: number;
  rosterSize: number;
  layersVersion: number;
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
  roster?: Roster;
  events?: SceneEvent[];
  sounds?: Sound[];
  explanations?: (Explanation | null)[];
  layers?: Layer[];
  /** Layers that last until they are sent again. */
  sceneryLayers?: Layer[];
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

/** The JSON line of a frame. The wire's names for three of its members are not the page's. */
type FrameHeader = Omit<
  Frame,
  "poses" | "squads" | "roster" | "explanations" | "layers" | "sceneryLayers" | "sounds"
> & {
  cast?: Roster;
  notes?: Frame["explanations"];
  fixtures?: string[];
  layers?: string[];
  sounds?: Omit<Sound, "samples">[];
};

export function readScenery(reader: Reader): Scenery {
  const { fixtures, ...head } = reader.line() as {
    title: string;
    tickRate: number;
    layers: string[];
    fixtures: string[];
  };
  return {
    ...head,
    vertices: reader.run(),
    corners: reader.run(),
    glass: reader.run(),
    smoke: reader.run(),
    layers: readLayers(reader, head.layers),
    sceneryLayers: readLayers(reader, fixtures),
  };
}

export function readFrame(reader: Reader): Frame {
  const { cast, notes, fixtures, ...head } = reader.line() as FrameHeader;
  return {
    ...head,
    roster: cast,
    explanations: notes,
    poses: reader.run(),
    squads: reader.run(),
    sceneryLayers: fixtures && readLayers(reader, fixtures),
    layers: head.layers && readLayers(reader, head.layers),
    sounds: head.sounds?.map((sound) => ({ ...sound, samples: new Int8Array(reader.run()) })),
  };
}
