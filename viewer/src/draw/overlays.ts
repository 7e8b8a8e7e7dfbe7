// Debug layers, whatever they are called and whatever they show.
import type { Moment, Point } from "../feed/moment";
import { MILLIMETRE } from "../wire/packets";
import type { Layer } from "../wire/packets";
import type { Pen } from "./pen";

function eachShape(
  numbers: Int32Array,
  bodies: Moment["bodies"],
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
export type Brush = Pick<Pen, "line" | "triangle" | "circle" | "flush">;

/** A shape that hangs on a body is left out once that body has gone. */
export function drawLayers(pen: Brush, layers: readonly Layer[], bodies: Moment["bodies"]): void {
  for (const layer of layers) {
    eachShape(layer.lines, bodies, (colour, point) => {
      const [from, to] = [point(), point()];
      if (from && to) pen.line(from, to, colour);
    });
    eachShape(layer.triangles, bodies, (colour, point) => {
      const [a, b, c] = [point(), point(), point()];
      if (a && b && c) pen.triangle(a, b, c, colour);
    });
    eachShape(layer.circles, bodies, (colour, point, length) => {
      const [centre, radius] = [point(), length()];
      if (centre) pen.circle(centre, radius, colour);
    });
  }
  pen.flush();
}
