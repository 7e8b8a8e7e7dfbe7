// The buttons that only a live game has.
import type { ViewerContext } from "../control/context";
import type { Controller } from "../control/controller";
import { isCrouching } from "../feed/world-state";
import { SHAPES } from "../wire/packets";
import { byId, inputById, onClick } from "./dom";

const PLACEMENTS = ["unit", "squad", "player", "custodian", "noise"] as const;

/** A value that is not valid gives way to the last that was. */
function bindNumber(id: string, controller: Controller, setting: "squadSize" | "noiseRadius"): void {
  const input = inputById(id);
  input.addEventListener("change", () => {
    if (input.validity.valid) controller[setting] = input.valueAsNumber;
    input.valueAsNumber = controller[setting];
  });
}

export function orderButtons(context: ViewerContext, controller: Controller): () => void {
  for (const shape of SHAPES) onClick(shape, () => controller.reform(shape));
  for (const verb of ["stop", "remove"] as const) onClick(verb, () => controller.orderAll(verb));
  for (const kind of PLACEMENTS)
    onClick(`place-${kind}`, () => (controller.placing = controller.placing === kind ? undefined : kind));
  onClick("crouch", () => controller.toggleCrouch());
  onClick("save", () => controller.send({ do: "save" }));
  bindNumber("squad-size", controller, "squadSize");
  bindNumber("noise-radius", controller, "noiseRadius");
  return () => {
    for (const kind of PLACEMENTS) byId(`place-${kind}`).ariaPressed = String(controller.placing === kind);
    document.body.classList.toggle("placing", controller.placing !== undefined);
    const player = context.selection.playerIn(context.world);
    byId("crouch").hidden = !player;
    byId("crouch").ariaPressed = String(player !== undefined && isCrouching(player));
  };
}
