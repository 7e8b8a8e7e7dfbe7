// Debug layers, whatever they are called and whatever they show.
import type { WorldState, Point } from "../feed/world-state";
import { MILLIMETRE } from "../wire/packets";
import type { Layer } from "../wire/packets";
import type { ShapeBatch } from "./shape-batch";

function eachShape(
  numbers: Int32Array,
  bodies: WorldState["bodies"],
  draw: (colour: number, point: () => Point | undefined, length: () => number) => void,
): void {
  let next = 0;
  const number = () => numbers[next++] ?? 0;
  const length = () => number() * MILLIMETRE;
  const point = () => {
    const body = number();
    return body > 0 ? bodies[body - 1] : { x: length(), y: length(), z: length() };
  };
  while (next < numbers.length) draw(number(), point, length);
}

/** What shapes are drawn with. Colours are 0xRRGGBBAA. */
export type ShapeSink = Pick<ShapeBatch, "line" | "triangle" | "circle" | "flush">;

/** A shape that is attached to a body is left out once that body has gone. */
export function drawLayers(shapes: ShapeSink, layers: readonly Layer[], bodies: WorldState["bodies"]): void {
  for (const layer of layers) {
    eachShape(layer.lines, bodies, (colour, point) => {
      const [from, to] = [point(), point()];
      if (from && to) shapes.line(from, to, colour);
    });
    eachShape(layer.triangles, bodies, (colour, point) => {
      const [a, b, c] = [point(), point(), point()];
      if (a && b && c) shapes.triangle(a, b, c, colour);
    });
    eachShape(layer.circles, bodies, (colour, point, length) => {
      const [centre, radius] = [point(), length()];
      if (centre) shapes.circle(centre, radius, colour);
    });
  }
  shapes.flush();
}
