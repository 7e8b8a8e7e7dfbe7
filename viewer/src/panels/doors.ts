// A switch for each door of a live game.
import type { Controller } from "../control/controller";
import type { Door } from "../wire/packets";
import { byId, make } from "./dom";

function switchFor(door: Door, controller: Controller): HTMLElement {
  const box = make("input", "");
  box.type = "checkbox";
  box.checked = door.isOpen;
  box.addEventListener("change", () => controller.setOpen(door, box.checked));
  return make("label", "switch", door.name, box);
}

export function doorList(controller: Controller): () => void {
  const list = byId("door-list");
  let shown: readonly Door[] = [];
  return () => {
    const { doors } = controller;
    if (doors === shown) return;
    // The switches stay where they can, so that one is not replaced between a press and its release.
    if (doors.length !== shown.length || doors.some(({ name }, i) => name !== shown[i]?.name))
      list.replaceChildren(...doors.map((door) => switchFor(door, controller)));
    list.querySelectorAll("input").forEach((box, i) => (box.checked = doors[i]?.isOpen ?? false));
    byId("doors").hidden = doors.length === 0;
    shown = doors;
  };
}
