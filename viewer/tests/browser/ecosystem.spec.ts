import { expect } from "@playwright/test";
import { FIELD } from "../program";
import { test, tint, visit } from "./page";

const WATCHED = `${FIELD}zone = [{ name = "yard", at = [0, 0, 0], length = 12, width = 12 }]
unit = [{ name = "eye", at = [0, 0, -8], facing = [0, 0, 1], operation = "stationary", disposition = "hostile", sight_range = 60 }]
player = [{ name = "hero", at = [-14, 0, -4] }]
`;

test("a zone is blue, and a cone is yellow until the player walks into it", async ({ page, program }) => {
  await program.play("s.toml", WATCHED);
  await visit(page, program.address);
  const [sight, zones] = [page.getByLabel("sight"), page.getByLabel("zones")];
  await expect(sight).toBeChecked();
  await expect(zones).toBeChecked();

  // Each picture is compared with the one before, so each step waits for the page to have drawn it.
  const turns = async (action: Promise<void>, from: number, hue: "red" | "warm", by: number) => {
    await action;
    await expect.poll(async () => ((await tint(page))[hue] - from) / by).toBeGreaterThan(1);
    return tint(page);
  };
  await expect(page.locator("#census")).toContainText("2 bodies");
  const both = await tint(page);
  const cone = await turns(zones.uncheck(), both.warm, "warm", 4);
  const bare = await turns(sight.uncheck(), cone.warm, "warm", -8);
  const calm = await turns(sight.check(), bare.warm, "warm", 8);
  await turns(page.keyboard.down("w"), calm.red, "red", 20);
  await expect(page.locator("#log")).toContainText("hero");
});
