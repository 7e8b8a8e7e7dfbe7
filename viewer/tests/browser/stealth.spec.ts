import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { heightOf, suspicionOf } from "../../src/feed/world-state";
import { FIELD } from "../program";
import { MIDDLE_X, MIDDLE_Y, screenshot, test, tint, visit } from "./page";

const PATROL = `${FIELD}unit = [{ name = "guard", at = [-6, 0, -6], disposition = "hostile", hearing = 1, patrol = [[-6, 0, -6], [6, 0, -6]] }]
`;

const LOW_WALL = `level = { cell = 0.4, boxes = [{ min = [-25, -1, -25], max = [25, 0, 25] }, { min = [-3, 0, -1.4], max = [3, 1.3, -1] }] }
unit = [{ name = "eye", at = [0, 0, -8], facing = [0, 0, 1], operation = "stationary", disposition = "hostile", notice_time = 2, calm_time = 1 }]
player = [{ name = "hero", at = [0, 0, 0] }]
`;

const DOORWAY = `duration = 8
${FIELD}door = [{ name = "gate", at = [0, 0, 0], width = 50, height = 4, operable = true, open_time = 2 }]
unit = [{ name = "porter", at = [-2, 0, 0], opens_doors = true }]
order = [{ do = "move", who = "porter", to = [5, 0, 0] }]
`;

test("a thrown noise draws a guard off its patrol, and is saved", async ({ page, program }) => {
  await program.play("s.toml", PATROL, "--paused");
  await visit(page, program.address);
  await expect(page.getByLabel("noises")).toBeChecked();
  await expect(page.getByLabel("patrols")).toBeChecked();
  const before = await screenshot(page);
  await page.getByLabel("patrols").uncheck();
  await expect.poll(async () => (await screenshot(page)) === before).toBe(false);

  await page.getByLabel("noise, m").fill("14");
  await page.locator("#title").click();
  await page.keyboard.press("g");
  await expect(page.locator("#place-noise")).toHaveAttribute("aria-pressed", "true");
  await page.mouse.click(MIDDLE_X, MIDDLE_Y);
  await expect(page.locator("#place-noise")).toHaveAttribute("aria-pressed", "false");
  await page.keyboard.press("Space");
  await expect(page.locator("#log")).toContainText("guard: noise heard");
  await expect(page.locator("#alerts .investigating")).toBeVisible();

  const { text } = await program.send({ do: "save" });
  expect(program.read("s-played.toml")).toContain("radius = 14");
  expect(text).toContain(program.hashOf("s-played.toml"));
});

test("suspicion fills a badge, and fades once the player crouches behind a wall", async ({
  page,
  program,
}) => {
  await program.play("s.toml", LOW_WALL, "--paused");
  await visit(page, program.address);
  for (let tick = 0; tick < 15; tick++) await program.send({ do: "step" });
  await expect(page.locator("#alerts .suspicious")).toBeVisible();
  const [level] = (await program.bodies()).filter(({ info }) => !info.isPlayer).map(suspicionOf);
  expect(level).toBeGreaterThan(20);
  expect(level).toBeLessThan(80);
  await page.keyboard.press("Space");
  await expect(page.locator("#alerts .aware")).toBeVisible();

  await page.keyboard.press("z");
  await expect(page.locator("#name-labels")).toContainText("hero: crouching");
  await expect(page.locator("#alerts span")).toHaveCount(0);
  expect((await program.bodies()).filter(({ info }) => info.isPlayer).map(heightOf)).toEqual([0.9]);
  await page.keyboard.press("z");
  await expect(page.locator("#alerts .aware")).toBeVisible();
  const { text } = await program.send({ do: "save" });
  expect(text).toContain(program.hashOf("s-played.toml"));
});

test("a door that a unit opens has its switch turned on", async ({ page, program }) => {
  await program.play("s.toml", DOORWAY, "--paused");
  await visit(page, program.address);
  await expect(page.getByLabel("gate")).not.toBeChecked();
  await page.keyboard.press("Space");
  await expect(page.locator("#log")).toContainText("porter: door opened (gate)");
  await expect(page.getByLabel("gate")).toBeChecked();
});

test("a replay shows a unit opening a door, and then the door open", async ({ page, program }) => {
  program.write("s.toml", DOORWAY);
  expect(program.run("run", "s.toml", "--html", "s.html").status).toBe(0);
  await visit(page, pathToFileURL(join(program.folder, "s.html")).href);
  await page.locator("#scrubber").fill("45");
  await expect(page.locator("#alerts .opening")).toBeVisible();
  const shut = await tint(page);
  await page.locator("#scrubber").fill("230");
  await expect(page.locator("#alerts span")).toHaveCount(0);
  await expect.poll(async () => shut.red - (await tint(page)).red).toBeGreaterThan(20);
});

test("a noise or a height that is out of range is refused", async ({ program }) => {
  await program.play("s.toml", LOW_WALL, "--paused");
  const noise = await program.send({ do: "orders", orders: [{ do: "noise", at: [0, 0, 0], radius: -1 }] });
  expect(noise).toMatchObject({ status: 400, text: expect.stringContaining("radius") });
  const height = await program.send({ do: "orders", orders: [{ do: "height", who: "hero", height: 99 }] });
  expect(height).toMatchObject({ status: 400, text: expect.stringContaining("height") });
});
