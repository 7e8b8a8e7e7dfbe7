// Who is saying what at an instant. It follows from the events alone, so it is right after any seek.
import { lastAt } from "../feed/world-state";
import type { Body, WorldState } from "../feed/world-state";
import type { SceneEvent } from "../wire/packets";

/** More lines than can begin while a long one lasts. */
const SEARCHED = 64;

export interface Line {
  event: SceneEvent;
  /** Seconds since it began. */
  elapsed: number;
  /** Undefined once the speaker has been removed. */
  body: Body | undefined;
}

/** Keeps the speech of a feed's events, which may be many, and of which a live feed forgets the oldest. */
export class Transcript {
  private spoken: SceneEvent[] = [];
  private seen: readonly SceneEvent[] | undefined;

  forget(): void {
    this.spoken = [];
    this.seen = undefined;
  }

  linesAt(world: WorldState, events: readonly SceneEvent[], tickRate: number): Line[] {
    if (events !== this.seen) {
      this.seen = events;
      const known = this.spoken.at(-1)?.tick ?? -1;
      const fresh = events.filter(({ event, tick }) => event === "speech" && tick > known);
      this.spoken = [...this.spoken.slice(-SEARCHED), ...fresh];
    }
    const end = lastAt(this.spoken, world.tick) + 1;
    return this.spoken
      .slice(Math.max(0, end - SEARCHED), end)
      .filter(({ who }, index, begun) => !begun.slice(index + 1).some(({ interrupts }) => interrupts === who))
      .map((event) => ({ event, elapsed: (world.tick - event.tick) / tickRate }))
      .filter(({ event, elapsed }) => elapsed < (event.seconds ?? 0))
      .map((line) => ({ ...line, body: world.bodies.find((body) => body?.info.name === line.event.who) }));
  }
}
