// A flag where the commander of each squad in a team is, with its stance and strength. Clicking it selects.
import type { ViewerContext } from "../control/context";
import { teamColour } from "../draw/palette";
import type { Pixel } from "../draw/view";
import { centreOf } from "../feed/world-state";
import type { Squad } from "../feed/world-state";
import type { Stance } from "../wire/packets";
import { byId, make, setText } from "./dom";

/** More than this would hide the armies. */
const MOST_FLAGS = 200;
/** Up to so many also show their names. */
const MOST_NAMED = 12;
/** Metres of pole that grow with the soldiers on the screen. The rest grows with the flag. */
const SHOULDER = 1.8;
/** Pixels that a flag takes up at its usual size, which it has at so many metres from the camera. */
const [WIDTH, HEIGHT, USUAL_DISTANCE] = [17, 28, 250];
/** Pixels of pole above the shoulder, at that size. */
const POLE = 40;
const SIGNS: Record<Stance, string> = { hold: "■", advance: "›", charge: "»", retreat: "↩" };

export function strengthOf({ soldiers, fallen }: Squad): string {
  return `${soldiers.length.toLocaleString("en")} of ${(soldiers.length + fallen).toLocaleString("en")}`;
}

/** By how many flags' heights a new flag must be raised to clear `flags`, to which it is then added. */
function stackFlag(flags: Pixel[], { x, y }: Pixel, size: number): number {
  const hides = (other: Pixel, tier: number) =>
    Math.abs(other.x - x) < 0.7 * WIDTH * size &&
    Math.abs(other.y - y + tier * HEIGHT * size) < 0.7 * HEIGHT * size;
  const tier = [0, 1, 2].find((each) => !flags.some((other) => hides(other, each))) ?? 0;
  flags.push({ x, y: y - tier * HEIGHT * size });
  return tier;
}

interface SquadFlag {
  element: HTMLElement;
  flag: HTMLElement;
  label: HTMLElement;
  squad?: Squad;
}

export class SquadFlags {
  private readonly squadFlags: SquadFlag[] = [];

  constructor(private readonly context: ViewerContext) {}

  update(): void {
    const { world, view, selection } = this.context;
    const squads = world.squads.filter(({ team }) => team > 0);
    const shown = squads.length > MOST_FLAGS ? [] : squads;
    const chosen = new Set(selection.squadsIn(world));
    for (const { element } of this.squadFlags.splice(shown.length)) element.remove();
    const flags: Pixel[] = [];
    shown.forEach((squad, index) => {
      const squadFlag = (this.squadFlags[index] ??= this.create(index));
      const { element, flag, label } = squadFlag;
      const at = squad.soldiers.some(view.shows) && view.pixelOf(squad.commander);
      element.hidden = !at;
      if (!at) return;
      squadFlag.squad = squad;
      const strength = squad.soldiers.length / (squad.soldiers.length + squad.fallen);
      const size = Math.min(
        1.5,
        Math.max(0.6, Math.sqrt(USUAL_DISTANCE / view.camera.position.distanceTo(squad.commander))),
      );
      // The flag flies over its own soldiers, so that the flags of two squads that meet do not hide each other.
      const isLeftward = (view.pixelOf(centreOf(squad.soldiers))?.x ?? at.x) < at.x - 1;
      const shoulder = view.pixelOf(squad.commander, SHOULDER)?.y ?? at.y;
      const tier = stackFlag(flags, { x: at.x - (isLeftward ? WIDTH * size : 0), y: shoulder }, size);
      const pole = POLE + tier * HEIGHT + Math.max(0, at.y - shoulder) / size;
      element.style.cssText = `translate:${at.x.toFixed(1)}px ${at.y.toFixed(1)}px;scale:${size.toFixed(2)};--pole:${pole.toFixed(0)}px;--colour:${teamColour(squad.team).getStyle()};--strength:${(100 * strength).toFixed(0)}%`;
      element.title = element.ariaLabel = `${squad.name}: ${squad.stance}, ${strengthOf(squad)}`;
      element.ariaPressed = String(chosen.has(squad));
      element.dataset.stance = squad.stance;
      element.classList.toggle("leftward", isLeftward);
      setText(flag, SIGNS[squad.stance]);
      setText(label, shown.length > MOST_NAMED ? "" : squad.name);
    });
  }

  private create(index: number): SquadFlag {
    const [flag, label] = [make("b", ""), make("span", "")];
    const element = make("button", "squad-flag", flag, label);
    element.addEventListener("click", ({ shiftKey }) =>
      this.context.selection.choose(this.squadFlags[index]?.squad?.soldiers ?? [], shiftKey),
    );
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    byId("squad-flags").append(element);
    return { element, flag, label };
  }
}
