// Clicks, drags and the wheel.
import type { Pixel } from "../draw/view";
import { byId } from "../panels/dom";
import type { Commander } from "./commander";
import type { Desk } from "./desk";
import { bodiesBetween, bodyAt } from "./selection";

/** Pixels that a press may wander and still be a click. */
const WOBBLE = 6;
const RADIANS_PER_PIXEL = 0.006;
const ZOOM_PER_PIXEL = 0.0012;
const PIXELS_PER_LINE = 33;
const [LEFT, RIGHT] = [0, 2];

interface Gesture {
  drag?(to: Pixel, step: Pixel): void;
  /** `to` is undefined after a click. */
  finish?(to: Pixel | undefined): void;
  tidy?(): void;
}

function select(desk: Desk, from: Pixel, adds: boolean): Gesture {
  const { style } = byId("marquee");
  return {
    drag(to) {
      const [left, top] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
      const [width, height] = [Math.abs(from.x - to.x), Math.abs(from.y - to.y)];
      style.cssText = `display:block;left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    },
    finish(to) {
      const { view, moment, selection } = desk;
      const bodies = to ? bodiesBetween(view, moment, from, to) : bodyAt(view, moment, from);
      if (!to && bodies.length === 0 && desk.commander?.knock(from)) return;
      selection.choose(bodies, adds);
    },
    tidy: () => (style.cssText = ""),
  };
}

function order({ view }: Desk, commander: Commander, from: Pixel): Gesture {
  const start = view.groundAt(from);
  if (!start) return {};
  return {
    drag(to) {
      const end = view.planeAt(to, start.y);
      if (end) commander.preview(start, end);
    },
    finish: (to) => commander.march(start, to && view.planeAt(to, start.y)),
    tidy: () => commander.showPreview(),
  };
}

function begin(desk: Desk, event: PointerEvent): Gesture {
  const { commander, view } = desk;
  const from = { x: event.x, y: event.y };
  if (event.button === LEFT && !event.altKey) {
    const kind = commander?.placing;
    return kind ? { finish: () => commander.place(kind, from) } : select(desk, from, event.shiftKey);
  }
  if (
    event.button === RIGHT &&
    commander &&
    !commander.placing &&
    desk.selection.bodiesIn(desk.moment).length > 0
  )
    return order(desk, commander, from);
  if (event.button === RIGHT || event.shiftKey)
    return { drag: (_, step) => view.camera.pan(-step.x / innerHeight, step.y / innerHeight) };
  return { drag: (_, step) => view.camera.orbit(step.x * RADIANS_PER_PIXEL, step.y * RADIANS_PER_PIXEL) };
}

export function listenToMouse(desk: Desk): void {
  const { canvas, camera } = desk.view;
  let held: { gesture: Gesture; last: Pixel; isDrag: boolean } | undefined;
  const drop = () => {
    held?.gesture.tidy?.();
    held = undefined;
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    held = { gesture: begin(desk, event), last: { x: event.x, y: event.y }, isDrag: false };
  });
  canvas.addEventListener("pointermove", ({ x, y }) => {
    if (!held) return;
    const step = { x: x - held.last.x, y: y - held.last.y };
    held.isDrag ||= Math.hypot(step.x, step.y) > WOBBLE;
    if (!held.isDrag) return;
    held.last = { x, y };
    held.gesture.drag?.(held.last, step);
  });
  canvas.addEventListener("pointerup", ({ x, y }) => {
    held?.gesture.finish?.(held.isDrag ? { x, y } : undefined);
    drop();
  });
  canvas.addEventListener("pointercancel", drop);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    camera.dolly(Math.exp(pixels * ZOOM_PER_PIXEL), desk.view.groundAt(event));
  };
  for (const element of [canvas, byId("banners"), byId("standards")])
    element.addEventListener("wheel", zoom, { passive: false });
}
