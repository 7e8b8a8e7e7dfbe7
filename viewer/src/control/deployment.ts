// Turns a click or a dragged front into a place for each squad and unit.
import { centreOf } from "../feed/world-state";
import type { Body, Point, Squad } from "../feed/world-state";
import type { Move, Triple } from "../wire/commands";

/** Metres that a goal may shift to find room, so that a click on or beside a wall still counts. */
export const SNAP = 3;
/** Radii between the centres of free units. */
const LOOSE_SPACING = 3.75;

export interface Deployment {
  moves: Move[];
  /** Where bodies will stand on a dragged front, if there is room. */
  slots: Point[];
  centre: Point;
  /** Radians from +X towards +Z. */
  heading: number;
}

/** A squad, or all the free units as one loose block. */
interface Block {
  squad?: Squad;
  bodies: Body[];
  files: number;
  spacing: number;
}

/** To the millimetre, which keeps a saved scene readable. */
export function triple({ x, y, z }: Point): Triple {
  const short = (value: number) => Math.round(value * 1000) / 1000;
  return [short(x), short(y), short(z)];
}

export function offset(from: Point, heading: number, right: number, ahead: number): Point {
  const [x, z] = [Math.cos(heading), Math.sin(heading)];
  return { x: from.x + x * ahead - z * right, y: from.y, z: from.z + z * ahead + x * right };
}

function rightOf({ x, z }: Point, heading: number): number {
  return z * Math.cos(heading) - x * Math.sin(heading);
}

function blocksOf(squads: readonly Squad[], units: Body[]): Block[] {
  const blocks = squads.map<Block>((squad) => {
    const files = { line: squad.files, column: 2, wedge: Math.ceil((squad.soldiers.length + 1) / 2) }[
      squad.shape
    ];
    return { squad, bodies: squad.soldiers, files, spacing: squad.spacing };
  });
  if (units.length === 0) return blocks;
  const radius = units.reduce((widest, { info }) => Math.max(widest, info.radius), 0);
  return [
    ...blocks,
    { bodies: units, files: Math.ceil(Math.sqrt(units.length)), spacing: LOOSE_SPACING * radius },
  ];
}

/** Side by side, in the order in which they stand now, so that their ways do not cross. */
function deploy(blocks: Block[], centre: Point, heading: number, isDragged: boolean): Deployment {
  const result: Deployment = { moves: [], slots: [], centre, heading };
  const facing = triple({ x: Math.cos(heading), y: 0, z: Math.sin(heading) });
  const width = ({ files, spacing }: Block) => (files + 1) * spacing;
  let left = -blocks.reduce((sum, block) => sum + width(block), 0) / 2;
  const place = ({ bodies }: Block) => rightOf(centreOf(bodies), heading);
  for (const block of blocks.sort((a, b) => place(a) - place(b))) {
    const { squad, bodies, files, spacing } = block;
    const anchor = offset(centre, heading, left + width(block) / 2, 0);
    left += width(block);
    const slotOf = (i: number) =>
      offset(anchor, heading, ((i % files) - (files - 1) / 2) * spacing, -Math.floor(i / files) * spacing);
    const move = (who: string, to: Point): Move => ({ do: "move", who, to: triple(to), snap: SNAP, facing });
    bodies.forEach((_, i) => result.slots.push(slotOf(i)));
    if (squad) {
      result.moves.push({
        ...move(squad.name, anchor),
        ...(isDragged && { formation: "line", per_row: files }),
      });
      continue;
    }
    // Each file takes the units that are furthest to its side.
    const slots = bodies.map((_, i) => slotOf(i)).sort((a, b) => rightOf(a, heading) - rightOf(b, heading));
    const units = bodies.toSorted((a, b) => rightOf(a, heading) - rightOf(b, heading));
    units.forEach((unit, i) => result.moves.push(move(unit.info.name, slots[i] ?? anchor)));
  }
  return result;
}

/** The blocks face from where they are to the point, and keep their shapes. */
export function deployAt(squads: readonly Squad[], units: Body[], point: Point): Deployment {
  const blocks = blocksOf(squads, units);
  const from = centreOf(blocks.flatMap(({ bodies }) => bodies));
  return deploy(blocks, point, Math.atan2(point.z - from.z, point.x - from.x), false);
}

/** The blocks fill the front from its left end to its right in lines, each with a share by its numbers. */
export function deployAlong(squads: readonly Squad[], units: Body[], left: Point, right: Point): Deployment {
  const blocks = blocksOf(squads, units);
  const count = blocks.reduce((sum, { bodies }) => sum + bodies.length, 0);
  const frontage = Math.hypot(right.x - left.x, right.z - left.z);
  for (const block of blocks) {
    const share = (frontage * block.bodies.length) / count / block.spacing;
    block.files = Math.min(
      Math.max(Math.round(share) + (blocks.length === 1 ? 1 : 0), 1),
      block.bodies.length,
    );
  }
  return deploy(blocks, centreOf([left, right]), Math.atan2(left.x - right.x, right.z - left.z), true);
}
