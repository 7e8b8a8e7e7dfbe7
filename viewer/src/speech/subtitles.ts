// The words at the foot of the page, and a mark over each machine that speaks.
import type { View } from "../draw/view";
import { byId, make } from "../panels/dom";
import type { Line } from "./lines";

/** Metres over the head. */
const LIFT = 0.3;

export class Subtitles {
  private shown = "";

  update(lines: readonly Line[], view: View): void {
    const marks = lines.flatMap(({ body, event }) => {
      const at = view.shows(body) && view.pixelOf(body, body.info.height + LIFT);
      if (!at) return [];
      const mark = make("span", event.bank ?? "", "•••");
      mark.style.translate = `${at.x.toFixed(1)}px ${at.y.toFixed(1)}px`;
      return [mark];
    });
    byId("speakers").replaceChildren(...marks);

    // A screen reader would read the rows out again whenever they were made anew.
    const key = JSON.stringify(lines.map(({ event }) => event));
    if (key === this.shown) return;
    this.shown = key;
    // A chant is one row.
    const rows = [...new Set(lines.map(({ event }) => event.text ?? ""))].map((text) => {
      const voices = lines.map(({ event }) => event).filter((event) => event.text === text);
      const names = make("b", voices[0]?.bank ?? "", `${voices.map(({ who }) => who).join(", ")}: `);
      return make("p", "panel", names, text);
    });
    byId("subtitles").replaceChildren(...rows);
  }
}
