// Clicks, drags and the wheel.
import type { Pixel } from "../draw/view";
import { byId } from "../panels/dom";
import type { Controller } from "./controller";
import type { ViewerContext } from "./context";
import { bodiesBetween, bodyAt } from "./selection";

/** Pixels that a press may wander and still be a click. */
const CLICK_TOLERANCE = 6;
const RADIANS_PER_PIXEL = 0.006;
const ZOOM_PER_PIXEL = 0.0012;
const PIXELS_PER_LINE = 33;
const [LEFT, RIGHT] = [0, 2];

interface Gesture {
  drag?(to: Pixel, step: Pixel): void;
  /** `to` is undefined after a click. */
  finish?(to: Pixel | undefined): void;
  cleanUp?(): void;
}

function select(context: ViewerContext, from: Pixel, adds: boolean): Gesture {
  const { style } = byId("marquee");
  return {
    drag(to) {
      const [left, top] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
      const [width, height] = [Math.abs(from.x - to.x), Math.abs(from.y - to.y)];
      style.cssText = `display:block;left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    },
    finish(to) {
      const { view, world, selection } = context;
      const bodies = to ? bodiesBetween(view, world, from, to) : bodyAt(view, world, from);
      if (!to && bodies.length === 0 && context.controller?.toggleDoorAt(from)) return;
      selection.choose(bodies, adds);
    },
    cleanUp: () => (style.cssText = ""),
  };
}

function order({ view }: ViewerContext, controller: Controller, from: Pixel): Gesture {
  const start = view.groundAt(from);
  if (!start) return {};
  return {
    drag(to) {
      const end = view.planeAt(to, start.y);
      if (end) controller.preview(start, end);
    },
    finish: (to) => controller.march(start, to && view.planeAt(to, start.y)),
    cleanUp: () => controller.showPreview(),
  };
}

function begin(context: ViewerContext, event: PointerEvent): Gesture {
  const { controller, view } = context;
  const from = { x: event.x, y: event.y };
  if (event.button === LEFT && !event.altKey) {
    const kind = controller?.placing;
    return kind ? { finish: () => controller.place(kind, from) } : select(context, from, event.shiftKey);
  }
  if (
    event.button === RIGHT &&
    controller &&
    !controller.placing &&
    context.selection.bodiesIn(context.world).length > 0
  )
    return order(context, controller, from);
  if (event.button === RIGHT || event.shiftKey)
    return { drag: (_, step) => view.camera.pan(-step.x / innerHeight, step.y / innerHeight) };
  return { drag: (_, step) => view.camera.orbit(step.x * RADIANS_PER_PIXEL, step.y * RADIANS_PER_PIXEL) };
}

export function listenToMouse(context: ViewerContext): void {
  const { canvas, camera } = context.view;
  let held: { gesture: Gesture; last: Pixel; isDrag: boolean } | undefined;
  const drop = () => {
    held?.gesture.cleanUp?.();
    held = undefined;
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    held = { gesture: begin(context, event), last: { x: event.x, y: event.y }, isDrag: false };
  });
  canvas.addEventListener("pointermove", ({ x, y }) => {
    if (!held) return;
    const step = { x: x - held.last.x, y: y - held.last.y };
    held.isDrag ||= Math.hypot(step.x, step.y) > CLICK_TOLERANCE;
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
    camera.dolly(Math.exp(pixels * ZOOM_PER_PIXEL), context.view.groundAt(event));
  };
  for (const element of [canvas, byId("name-labels"), byId("squad-flags")])
    element.addEventListener("wheel", zoom, { passive: false });
}
