// Turns the user's input into commands for the selection, in a live game.
import type { Pixel, View } from "../draw/view";
import type { Live } from "../feed/live";
import { isCrouching } from "../feed/world-state";
import type { WorldState, Point } from "../feed/world-state";
import type { Kind, Order, Send, Summons } from "../wire/commands";
import type { Door, Shape, Way } from "../wire/packets";
import { SNAP, deployAlong, deployAt, offset, triple } from "./deployment";
import type { Deployment } from "./deployment";
import type { Selection } from "./selection";

const PREVIEW = 0xffffffe0;
const SLOT_RADIUS = 0.4;
/** The share of its height that a player keeps in a crouch. */
const CROUCH = 0.5;

export type Placement = Kind | "noise";

export class Controller {
  /** What the next click on the level puts there. */
  placing: Placement | undefined;
  squadSize = 24;
  noiseRadius = 10;
  readonly send: Send;

  constructor(
    private readonly live: Live,
    private readonly view: View,
    private readonly selection: Selection,
    private readonly world: () => WorldState,
  ) {
    this.send = live.send;
  }

  get doors(): readonly Door[] {
    return this.live.doors;
  }

  setOpen(door: Door, isOpen: boolean): void {
    this.give([{ do: isOpen ? "open" : "close", who: door.name }]);
  }

  /** Opens or shuts the door under a pixel, and says whether there is one. */
  toggleDoorAt(pixel: Pixel): boolean {
    const door = this.view.doorAt(pixel, this.doors);
    if (door) this.setOpen(door, !door.isOpen);
    return door !== undefined;
  }

  /** `right` is the far end of a dragged front. */
  march(point: Point, right?: Point): void {
    const walks = this.selection
      .freeBodiesIn(this.world())
      .filter(({ info }) => info.isPlayer)
      .map<Order>(({ info }) => ({ do: "walk", who: info.name, to: triple(point) }));
    const who = this.selection.squadsIn(this.world()).map(({ name }) => name);
    const { moves } = this.plan(point, right);
    // An army keeps its arrangement. With free units among them, all are laid out afresh.
    const isArmy = !right && who.length > 1 && moves.length === who.length;
    const marches: Order[] = isArmy ? [{ do: "move_together", who, to: triple(point), snap: SNAP }] : moves;
    this.give([...marches, ...walks]);
  }

  preview(left: Point, right: Point): void {
    const { slots, centre, heading } = this.plan(left, right);
    const shapes = this.view.preview;
    for (const slot of slots) shapes.circle(slot, SLOT_RADIUS, PREVIEW);
    const at = (across: number, ahead: number) => offset(centre, heading, across, ahead);
    if (slots.length > 0) shapes.triangle(at(-0.9, 1.2), at(0.9, 1.2), at(0, 2.8), PREVIEW);
    this.showPreview();
  }

  /** With nothing drawn since the last call, it wipes the preview. */
  showPreview(): void {
    this.view.preview.flush();
    this.view.isDirty = true;
  }

  reform(formation: Shape): void {
    const squads = this.selection.squadsIn(this.world()).map(({ name }) => name);
    if (squads.length > 0) this.send({ do: "reform", squads, formation });
  }

  orderAll(verb: "stop" | "remove"): void {
    const world = this.world();
    const named = [
      ...this.selection.squadsIn(world),
      ...this.selection.freeBodiesIn(world).map(({ info }) => info),
    ];
    this.give(named.map(({ name }) => ({ do: verb, who: name })));
  }

  /** The formation faces away from the camera. */
  summon(summons: Summons): void {
    const around = this.selection.playerIn(this.world())?.info.name;
    const facing = triple(this.view.camera.alongGround(0, 1));
    if (around !== undefined) this.send({ do: "summon", around, facing, ...summons });
  }

  release(formation: string): void {
    this.give([{ do: "release", who: formation }]);
  }

  openWay(formation: string, way: Way): void {
    this.give([{ do: "open_way", who: formation, way }]);
  }

  toggleCrouch(): void {
    const player = this.selection.playerIn(this.world());
    if (!player) return;
    const height = isCrouching(player) ? 0 : CROUCH * player.info.height;
    this.give([{ do: "height", who: player.info.name, height }]);
  }

  place(kind: Placement, pixel: Pixel): void {
    const at = this.view.groundAt(pixel);
    if (!at) return;
    if (kind === "noise") {
      this.give([{ do: "noise", at: triple(at), radius: this.noiseRadius }]);
      this.placing = undefined;
      return;
    }
    const count = this.squadSize;
    const facing = triple(this.view.camera.alongGround(0, 1));
    this.send({
      do: "place",
      kind,
      at: triple(at),
      facing,
      count,
      per_row: Math.min(count, Math.ceil(Math.sqrt(2.5 * count))),
    });
  }

  private plan(point: Point, right?: Point): Deployment {
    const squads = this.selection.squadsIn(this.world());
    const units = this.selection.freeBodiesIn(this.world()).filter(({ info }) => !info.isPlayer);
    return right ? deployAlong(squads, units, point, right) : deployAt(squads, units, point);
  }

  private give(orders: Order[]): void {
    if (orders.length > 0) this.send({ do: "orders", orders });
  }
}
