// A switch for each door of a live game.
import type { Commander } from "../control/commander";
import type { Door } from "../wire/packets";
import { byId, make } from "./dom";

function switchFor(door: Door, commander: Commander): HTMLElement {
  const box = make("input", "");
  box.type = "checkbox";
  box.checked = door.isOpen;
  box.addEventListener("change", () => commander.setOpen(door, box.checked));
  return make("label", "switch", door.name, box);
}

export function doorList(commander: Commander): () => void {
  const list = byId("door-list");
  let shown: readonly Door[] = [];
  return () => {
    const { doors } = commander;
    if (doors === shown) return;
    // The switches stay where they can, so that one is not replaced between a press and its release.
    if (doors.length !== shown.length || doors.some(({ name }, i) => name !== shown[i]?.name))
      list.replaceChildren(...doors.map((door) => switchFor(door, commander)));
    list.querySelectorAll("input").forEach((box, i) => (box.checked = doors[i]?.isOpen ?? false));
    byId("doors").hidden = doors.length === 0;
    shown = doors;
  };
}
