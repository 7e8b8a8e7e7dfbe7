// Keys go by their place on the keyboard, so that WASD is a cross in every layout.
import { centreOf } from "../feed/world-state";
import { byId } from "../panels/dom";
import type { ViewerContext } from "./context";
import { Stick } from "./stick";

/** Heights of the view a second, and radians a second. */
const PAN_RATE = 0.9;
const TURN_RATE = 1.8;

export class Keyboard {
  private readonly held = new Set<string>();
  private readonly stick: Stick | undefined;

  constructor(private readonly context: ViewerContext) {
    this.stick = context.controller && new Stick(context.controller.send);
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    addEventListener("blur", () => {
      this.held.clear();
      // A hidden page is given no more frames in which to notice.
      this.stick?.release();
    });
  }

  /** Acts on the keys that are down. */
  advance(seconds: number): void {
    const { view, selection, world } = this.context;
    const axis = (less: string, more: string) => Number(this.held.has(more)) - Number(this.held.has(less));
    const pan = (right: number, ahead: number) => {
      if (right || ahead) view.camera.pan(right * PAN_RATE * seconds, ahead * PAN_RATE * seconds);
    };
    pan(axis("ArrowLeft", "ArrowRight"), axis("ArrowDown", "ArrowUp"));
    if (axis("KeyE", "KeyQ")) view.camera.orbit(axis("KeyE", "KeyQ") * TURN_RATE * seconds, 0);

    const [right, ahead] = [axis("KeyA", "KeyD"), axis("KeyS", "KeyW")];
    const player = right || ahead ? selection.playerIn(world) : undefined;
    if (player && this.stick) {
      this.stick.push(player, view.camera.alongGround(right, ahead));
    } else {
      this.stick?.release();
      pan(right, ahead);
    }
  }

  private press(event: KeyboardEvent): void {
    const { target, code } = event;
    const isTyping =
      target instanceof HTMLSelectElement ||
      (target instanceof HTMLInputElement && (target.type === "number" || code.startsWith("Arrow")));
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    this.held.add(code);
    // A button names its own key, and does the same whichever way it is pressed.
    const button = document.querySelector<HTMLButtonElement>(`button[data-key="${CSS.escape(code)}"]`);
    if (button) event.preventDefault();
    if (event.repeat && !button?.hasAttribute("data-repeats")) return;
    button?.click();
    if (code === "KeyF") this.focus();
    if (code === "Escape") this.cancel();
  }

  private focus(): void {
    const { view, selection, world } = this.context;
    const chosen = selection.bodiesIn(world);
    if (chosen.length > 0) view.camera.centreOn(centreOf(chosen));
    else view.frameAll(world);
  }

  private cancel(): void {
    const { controller, selection } = this.context;
    if (!byId("help").hidden) byId("help").hidden = true;
    else if (controller?.placing) controller.placing = undefined;
    else selection.choose([]);
  }
}
