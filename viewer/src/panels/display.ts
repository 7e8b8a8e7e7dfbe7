// A switch for each layer that the program has named, and the height cut.
import type { Box3 } from "three";
import type { View } from "../draw/view";
import { byId, inputById, make } from "./dom";

const ON_AT_FIRST = ["sight", "zones", "patrols", "noises", "shields", "gaps", "encounters"];

export class DisplayPanel {
  private readonly chosen = new Set(ON_AT_FIRST);
  private readonly seen = new Set<string>();
  private offered: string[] = [];
  private readonly slider = inputById("cut");

  constructor(private readonly view: View) {
    this.slider.addEventListener("input", () => this.cut());
  }

  get layers(): string[] {
    return this.offered.filter((name) => this.chosen.has(name));
  }

  /** A layer among `scenery` is switched on when it is first offered. */
  offer(names: string[], scenery: string[]): void {
    for (const name of scenery) {
      if (!this.seen.has(name)) this.chosen.add(name);
      this.seen.add(name);
    }
    if (names.join("\n") === this.offered.join("\n")) return;
    this.offered = names;
    byId("layers").replaceChildren(...names.map((name) => this.switchFor(name)));
  }

  fit(bounds: Box3): void {
    const wasOff = this.isOff;
    this.slider.min = String(Math.floor(bounds.min.y));
    this.slider.max = String(Math.ceil(bounds.max.y) + 1);
    if (wasOff) this.slider.value = this.slider.max;
    this.cut();
  }

  private get isOff(): boolean {
    return this.slider.valueAsNumber >= Number(this.slider.max);
  }

  private cut(): void {
    const height = this.slider.valueAsNumber;
    // A little above, so that a floor at just that height stays whole, with its overlays.
    this.view.cutAt(this.isOff ? Infinity : height + 0.08);
    byId("cut-height").textContent = this.isOff ? "off" : `${height.toFixed(1)} m`;
  }

  private switchFor(name: string): HTMLElement {
    const box = make("input", "");
    box.type = "checkbox";
    box.checked = this.chosen.has(name);
    box.addEventListener("change", () => {
      if (box.checked) this.chosen.add(name);
      else this.chosen.delete(name);
      this.view.isDirty = true;
    });
    return make("label", "switch", name, box);
  }
}
