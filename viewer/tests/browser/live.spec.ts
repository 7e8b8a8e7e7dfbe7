import { expect } from "@playwright/test";
import { centreOf } from "../../src/feed/world-state";
import type { Body, Point } from "../../src/feed/world-state";
import { DOOR, FIELD, FLOOR, SQUAD } from "../program";
import { MIDDLE_X, MIDDLE_Y, drag, screenshot, test, visit } from "./page";

/** Each slot, given as metres back and right of the anchor, has a body on it. */
function expectOnSlots(bodies: Body[], anchor: Point, heading: number, slots: [number, number][]): void {
  const [x, z] = [Math.cos(heading), Math.sin(heading)];
  expect(bodies).toHaveLength(slots.length);
  for (const [back, right] of slots) {
    const away = (body: Body) =>
      Math.hypot(anchor.x - x * back - z * right - body.x, anchor.z - z * back + x * right - body.z);
    expect(Math.min(...bodies.map(away)), `${back} back, ${right} right`).toBeLessThan(0.25);
  }
}

test("a right-click and 3 stand a wedge there", async ({ page, program }) => {
  await program.play("s.toml", SQUAD, "--paused");
  const from = centreOf(await program.bodies());
  await visit(page, program.address);
  await drag(page, "left", [280, 120], [740, 480]);
  await expect(page.locator("#chosen")).toHaveText("red");
  await page.mouse.click(MIDDLE_X, MIDDLE_Y, { button: "right" });
  await page.keyboard.press("3");
  await page.keyboard.press("Space");
  await expect(page.locator("#log")).toContainText("red: arrived");

  const wings = [1, 2, 3].flatMap((row): [number, number][] => [
    [1.5 * row, -0.75 * row],
    [1.5 * row, 0.75 * row],
  ]);
  expectOnSlots(await program.bodies(), { x: 0, y: 0, z: 0 }, Math.atan2(-from.z, -from.x), [
    [0, 0],
    ...wings,
  ]);
  await expect(page.getByRole("button", { name: "Wedge" })).toHaveAttribute("aria-pressed", "true");
});

test("a right-drag sets facing and frontage", async ({ page, program }) => {
  await program.play("s.toml", SQUAD);
  await visit(page, program.address);
  await page.locator("#name-labels button").click();
  await drag(page, "right", [MIDDLE_X - 120, MIDDLE_Y], [MIDDLE_X + 120, MIDDLE_Y]);
  await expect(page.locator("#log")).toContainText("red: arrived");
  // One rank, facing away from the camera, which stands to the north-west.
  const rank = [-3, -2, -1, 0, 1, 2, 3].map((file): [number, number] => [0, 1.5 * file]);
  expectOnSlots(await program.bodies(), { x: 0, y: 0, z: 0 }, 0.2 * Math.PI, rank);
});

test("on a bare level, a placed player walks with W and stops without it", async ({ page, program }) => {
  await program.play("floor.obj", FLOOR);
  await visit(page, program.address);
  await expect(page.getByLabel("navmesh")).toBeVisible();
  await page.locator("#place-player").click();
  await page.mouse.click(MIDDLE_X, MIDDLE_Y);
  await expect(page.locator("#census")).toContainText("1 body");
  await page.keyboard.down("w");
  await expect.poll(async () => (await program.bodies())[0]?.x).toBeGreaterThan(1);
  await page.keyboard.up("w");
  await expect(async () => {
    const { text } = await program.send({ do: "save" });
    expect(program.read(/\S+\.toml/.exec(text)?.[0] ?? "")).toContain('do = "stop"');
  }).toPass();
  await page.locator("#save").click();
  await expect(page.locator("#toast")).toContainText("Saved floor-played-");
});

test("step, speed, restart, a body's reasons, and reloading", async ({ page, program }) => {
  const name = "</script><img src=x>";
  const scene = `${FIELD}unit = [{ name = "${name}", at = [0, 0, 0] }]\norder = [{ do = "move", who = "${name}", to = [20, 0, 0] }]\n`;
  await program.play("s.toml", scene, "--paused");
  await visit(page, program.address);
  for (const key of [".", ".", "="]) await page.keyboard.press(key);
  await expect(page.locator("#tick")).toHaveText("tick 2");
  await expect(page.locator("#speed")).toHaveText("2×");
  await page.mouse.click(MIDDLE_X, MIDDLE_Y - 6);
  await expect(page.locator("#why-state")).toHaveText("walking");
  await expect(page.locator("#why-owner")).toHaveText(name);
  await expect(page.locator("#why-serial")).toHaveText("1");
  await expect(page.locator("img")).toHaveCount(0);
  await page.keyboard.press("r");
  await expect(page.locator("#tick")).toHaveText("tick 0");

  program.write("s.toml", scene.replace("at =", "ta ="));
  await expect(page.getByRole("alert")).toContainText("s.toml:2");
  expect(await program.bodies()).toHaveLength(1);
  program.write("s.toml", SQUAD);
  await expect(page.locator("#census")).toHaveText("7 bodies, 1 squad");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("squads and free units sent together each find a place of their own", async ({ page, program }) => {
  const squads =
    'squad = [{ name = "a", count = 4, per_row = 2, at = [-6, 0, -4] }, { name = "b", count = 4, per_row = 2, at = [-6, 0, 4] }]';
  const units = 'unit = [{ name = "c", at = [-6, 0, 9] }, { name = "d", at = [-6, 0, 11] }]';
  await program.play("s.toml", `${FIELD}${squads}\n${units}`);
  await visit(page, program.address);
  await drag(page, "left", [280, 120], [760, 500]);
  await expect(page.locator("#chosen-count")).toHaveText("10 bodies");
  await page.mouse.click(MIDDLE_X, MIDDLE_Y, { button: "right" });
  await expect(page.locator("#log .good")).toHaveCount(4);
  const { x, z } = centreOf(await program.bodies());
  expect(Math.hypot(x, z)).toBeLessThan(2);
});

test("a door opens at a click and shuts by its switch, and the saved scene replays", async ({
  page,
  program,
}) => {
  await program.play("s.toml", DOOR, "--paused");
  await visit(page, program.address);
  await expect(page.getByLabel("gate")).not.toBeChecked();
  const shut = await screenshot(page);
  await page.mouse.click(MIDDLE_X, MIDDLE_Y - 10);
  await expect(page.getByLabel("gate")).toBeChecked();
  await page.keyboard.press(".");
  await expect.poll(async () => (await screenshot(page)) === shut).toBe(false);
  await page.getByLabel("gate").uncheck();
  await page.keyboard.press(".");
  await expect.poll(async () => (await screenshot(page)) === shut).toBe(true);

  const { text } = await program.send({ do: "save" });
  const saved = /\S+\.toml/.exec(text)?.[0] ?? "";
  expect(program.read(saved)).toMatch(/do = "open"\nwho = "gate"[^]*do = "close"\nwho = "gate"/);
  expect(text).toContain(program.hashOf(saved));
});

test("a body can be placed on added geometry", async ({ page, program }) => {
  const deck = 'geometry = [{ name = "deck", boxes = [{ min = [-6, 0, -6], max = [6, 2, 6] }] }]';
  await program.play("s.toml", FIELD + deck, "--paused");
  await visit(page, program.address);
  await expect(page.getByLabel("geometry")).toBeChecked();
  await page.locator("#place-unit").click();
  await page.mouse.click(MIDDLE_X, MIDDLE_Y);
  await expect(page.locator("#census")).toContainText("1 body");
  expect((await program.bodies())[0]?.y).toBeCloseTo(2, 1);
});
