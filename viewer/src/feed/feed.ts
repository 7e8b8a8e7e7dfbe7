// Where the frames come from: a running program, or a recording.
import type { Explanation, SceneEvent, Scenery, Sound } from "../wire/packets";
import type { WorldState } from "./world-state";

/** What the user is looking at. A live feed fetches only that. */
export interface Subscription {
  layers: string[];
  body: number | undefined;
}

export interface Feed {
  readonly scenery: Scenery | undefined;
  /** Changes when the scene restarts, after which the numbers of bodies and squads may mean different ones. */
  readonly run: number;
  readonly paused: boolean;
  readonly speed: number;
  /** What is wrong, for as long as it is. */
  readonly error: string;
  readonly events: readonly SceneEvent[];
  readonly sounds: readonly Sound[];

  /** Lets time pass. Gives the same object for as long as nothing changes. */
  advance(seconds: number, subscription: Subscription): WorldState;
  explanationOf(body: number): Explanation | undefined;
  setPaused(paused: boolean): void;
  setSpeed(speed: number): void;
  step(): void;
  restart(): void;
}
