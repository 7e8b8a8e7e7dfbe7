// Keys as a thumbstick for the player.
import type { Vector3 } from "three";
import type { Body } from "../feed/world-state";
import type { Send } from "../wire/commands";
import { NO_MOVEMENT } from "../wire/packets";
import { triple } from "./deployment";

/** Metres to each goal. It is short, so that the player halts soon if the page closes with a key down. */
const STRIDE = 12;
/** Radians that the camera may turn before the walk follows it. */
const SLACK = 0.1;

export class Stick {
  private walk: { who: string; direction: Vector3; goal: Vector3 } | undefined;

  constructor(private readonly send: Send) {}

  /** `direction` is a unit vector, or zero at rest. Only changes are sent, as each is recorded.
   * A control lock releases the stick, so that a held key walks the player again when the lock ends. */
  push(player: Body, direction: Vector3): void {
    const who = player.info.name;
    const isStill = direction.lengthSq() === 0 || (player.flags & NO_MOVEMENT) !== 0;
    if (this.walk && (this.walk.who !== who || isStill)) this.release();
    if (isStill) return;
    if (
      this.walk &&
      this.walk.direction.angleTo(direction) < SLACK &&
      this.walk.goal.distanceTo(player) > STRIDE / 2
    )
      return;
    this.walk = { who, direction, goal: direction.clone().multiplyScalar(STRIDE).add(player) };
    this.send({ do: "orders", orders: [{ do: "walk", who, to: triple(this.walk.goal) }] });
  }

  release(): void {
    if (this.walk) this.send({ do: "orders", orders: [{ do: "stop", who: this.walk.who }] });
    this.walk = undefined;
  }
}
