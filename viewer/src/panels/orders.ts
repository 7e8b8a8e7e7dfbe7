// The buttons that only a live game has.
import type { Controller } from "../control/controller";
import { SHAPES } from "../wire/packets";
import { byId, inputById, onClick } from "./dom";

const KINDS = ["unit", "squad", "player", "custodian"] as const;

export function orderButtons(controller: Controller): () => void {
  for (const shape of SHAPES) onClick(shape, () => controller.reform(shape));
  for (const verb of ["stop", "remove"] as const) onClick(verb, () => controller.orderAll(verb));
  for (const kind of KINDS)
    onClick(`place-${kind}`, () => (controller.placing = controller.placing === kind ? undefined : kind));
  onClick("save", () => controller.send({ do: "save" }));
  const size = inputById("squad-size");
  size.addEventListener("change", () => {
    if (size.validity.valid) controller.squadSize = size.valueAsNumber;
    size.valueAsNumber = controller.squadSize;
  });
  return () => {
    for (const kind of KINDS) byId(`place-${kind}`).ariaPressed = String(controller.placing === kind);
    document.body.classList.toggle("placing", controller.placing !== undefined);
  };
}
