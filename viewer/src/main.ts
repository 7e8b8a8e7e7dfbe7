import { Live } from "./feed/live";
import { Replay } from "./feed/replay";
import { showError, toast } from "./panels/notices";
import { Viewer } from "./viewer";

/** Seconds. A page that was hidden goes on from where it was. */
const LONGEST_FRAME = 0.25;

async function start(): Promise<void> {
  const recording = document.getElementById("replay")?.textContent;
  document.body.classList.add(recording ? "replay" : "live");
  const viewer = new Viewer(recording ? await Replay.open(recording) : new Live(toast));
  let last: number | undefined;
  const animate = (now: number) => {
    viewer.advance(Math.min(LONGEST_FRAME, (now - (last ?? now)) / 1000));
    last = now;
    requestAnimationFrame(animate);
  };
  requestAnimationFrame(animate);
}

// A control that kept the focus after a click would take Space and the arrows from the game.
addEventListener("pointerup", ({ target }) => {
  const focused = document.activeElement;
  const isOpenList = focused instanceof HTMLSelectElement && focused === target;
  if (focused instanceof HTMLElement && focused.getAttribute("type") !== "number" && !isOpenList)
    focused.blur();
});
// A list needs the focus until something is chosen from it.
addEventListener("pointerdown", ({ target }) => {
  if (target instanceof HTMLSelectElement)
    target.addEventListener("change", () => target.blur(), { once: true });
});

start().catch((error: unknown) => showError(`The viewer cannot start. ${String(error)}`));
