// The buttons that only a live game has.
import type { Commander } from "../control/commander";
import { SHAPES } from "../wire/packets";
import { byId, inputById, onClick } from "./dom";

const KINDS = ["unit", "squad", "player", "custodian"] as const;

export function orderButtons(commander: Commander): () => void {
  for (const shape of SHAPES) onClick(shape, () => commander.reform(shape));
  for (const verb of ["stop", "remove"] as const) onClick(verb, () => commander.tellAll(verb));
  for (const kind of KINDS)
    onClick(`place-${kind}`, () => (commander.placing = commander.placing === kind ? undefined : kind));
  onClick("save", () => commander.send({ do: "save" }));
  const size = inputById("squad-size");
  size.addEventListener("change", () => {
    if (size.validity.valid) commander.squadSize = size.valueAsNumber;
    size.valueAsNumber = commander.squadSize;
  });
  return () => {
    for (const kind of KINDS) byId(`place-${kind}`).ariaPressed = String(commander.placing === kind);
    document.body.classList.toggle("placing", commander.placing !== undefined);
  };
}
