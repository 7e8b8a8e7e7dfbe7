// Where the picture comes from: a running program, or a recording.
import type { Note, SceneEvent, Scenery, Sound } from "../wire/packets";
import type { Moment } from "./moment";

/** What the user is looking at. A live feed fetches only that. */
export interface Interest {
  layers: string[];
  body: number | undefined;
}

export interface Feed {
  readonly scenery: Scenery | undefined;
  /** Changes when the numbers of bodies and squads may have come to mean others. */
  readonly take: number;
  readonly paused: boolean;
  readonly speed: number;
  /** What is wrong, for as long as it is. */
  readonly error: string;
  readonly events: readonly SceneEvent[];
  readonly sounds: readonly Sound[];

  /** Lets time pass. Gives the same object for as long as nothing changes. */
  advance(seconds: number, interest: Interest): Moment;
  noteOn(body: number): Note | undefined;
  setPaused(paused: boolean): void;
  setSpeed(speed: number): void;
  step(): void;
  restart(): void;
}
