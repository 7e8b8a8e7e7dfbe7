// How a body and its spear are held at an instant: on the march, in a thrust, under a blow and dead.
import { stateOf } from "../feed/world-state";
import type { Body, WorldState } from "../feed/world-state";

/** Offsets for a model, in the measures of the standard body. */
export interface Posture {
  lift: number;
  ahead: number;
  /** Radians forwards, about the model's origin. */
  lean: number;
  /** Radians to the right of the body's heading. */
  turn: number;
  /** Its colour goes this far towards white, or if negative towards black. */
  glow: number;
}

export const UPRIGHT: Posture = { lift: 0, ahead: 0, lean: 0, turn: 0, glow: 0 };

/** Radians a second: some two and a half steps. */
const CADENCE = 8;
/** Metres that a body rises in each step. */
const BOUNCE = 0.07;
/** Seconds that each of these takes. */
const [RECOVERY, FLINCH, FALL] = [0.35, 0.3, 0.55];
/** Metres from the ground to the hand. */
const GRIP = 1.15;
/** Radians from the vertical, of a spear that is carried, lowered for a charge and levelled at an enemy. */
const [CARRIED, LOWERED, LEVELLED] = [0.15, 1.15, 1.5];

/** From -0.5 to 0.5, and always the same for one body. */
function jitter({ number }: Body): number {
  return ((number * 0.618034) % 1) - 0.5;
}

export class Postures {
  private readonly charging: Set<number>;

  constructor(
    private readonly world: WorldState,
    private readonly tickRate: number,
  ) {
    this.charging = new Set(
      world.squads.filter(({ stance }) => stance === "charge").map(({ number }) => number),
    );
  }

  readonly ofBody = (body: Body): Posture => {
    const thrust = this.thrustOf(body);
    const flinch = Math.max(0, 1 - this.since(body.hitTick) / FLINCH);
    const stride = Math.abs(Math.sin((CADENCE * this.world.tick) / this.tickRate + body.number));
    return {
      lift: BOUNCE * Math.min(1, body.speed * this.tickRate) * stride,
      ahead: 0.15 * thrust,
      lean: 0.25 * thrust - 0.35 * flinch,
      turn: 0,
      glow: 0.55 * flinch,
    };
  };

  readonly ofSpear = (body: Body): Posture => {
    const thrust = this.thrustOf(body);
    const lowered = this.charging.has(body.group) ? LOWERED : CARRIED;
    const lean = thrust !== 0 || stateOf(body) === "engaged" ? LEVELLED : lowered;
    return {
      ...UPRIGHT,
      lift: GRIP,
      ahead: 0.1 + 0.75 * thrust,
      lean: lean + 0.14 * jitter(body) + 0.1 * thrust,
    };
  };

  /** A body falls on its back, each a little to its own side, and darkens. */
  readonly ofDead = (body: Body): Posture => {
    const down = Math.min(1, this.since(body.hitTick) / FALL) ** 2;
    return {
      lift: 0.16 * down,
      ahead: 0.5 * down,
      lean: (-Math.PI / 2) * down,
      turn: 2.4 * jitter(body) * down,
      glow: -0.62 * down,
    };
  };

  /** Seconds. */
  private since(tick: number): number {
    return tick > 0 ? Math.max(0, this.world.tick - tick) / this.tickRate : Infinity;
  }

  /** The thrust draws back to -0.5, reaches 1 as the blow lands, and returns to 0. */
  private thrustOf(body: Body): number {
    const [time, { windUp }] = [this.since(body.attackTick), body.info];
    if (time >= windUp) return Math.max(0, 1 - (time - windUp) / RECOVERY);
    const share = time / windUp;
    return share < 2 / 3 ? -0.75 * share : 4.5 * share - 3.5;
  }
}
