import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import { screenshot, test, visit } from "./page";

const GUARDS = Array.from(
  { length: 16 },
  (_, i) => `{ name = "g${i}", at = [${i < 8 ? -8 : 8}, 0, ${2 * (i % 8) - 7}], shield = 1.2 }`,
);
const YARD = `level = { cell = 0.2, boxes = [{ min = [-11, -1, -11], max = [11, 0, 11] }] }
player = [{ name = "hero", at = [0, 0, 0] }]
unit = [${GUARDS.join(", ")}]
`;

const card = (page: Page) => page.locator("#formation-list li");

test("each of the program's patterns is summoned, and one released", async ({ page, program }) => {
  await program.play("s.toml", YARD);
  await program.send({ do: "speed", speed: 8 });
  await visit(page, program.address);
  const patterns = JSON.parse(program.run("patterns", "--json").stdout) as {
    pattern: string;
    can_close: boolean;
  }[];
  await expect(page.locator("#form-pattern option:not([value=cinematic])")).toHaveCount(patterns.length);
  for (const { pattern, can_close } of patterns) {
    await page.getByLabel("Pattern").selectOption(pattern);
    await page.locator("#summon").click();
    await expect(card(page)).toContainText(`${pattern.replaceAll("_", " ")}, established`);
    await expect(card(page)).toContainText(can_close ? "Sealed" : "never closes");
  }
  await card(page).getByRole("button", { name: "Release" }).click();
  await expect(page.locator("#formations")).toBeHidden();
  await expect(page.locator("#log li").last()).toContainText("hero.formation: formation released");
});

test("a ring leaks or seals as it is asked for, opens on request, and is saved", async ({
  page,
  program,
}) => {
  await program.play("s.toml", YARD);
  await program.send({ do: "speed", speed: 4 });
  await visit(page, program.address);
  await page.getByLabel("Count", { exact: true }).fill("17");
  await page.locator("#summon").click();
  await expect(page.locator("#log")).toContainText("formation failed (too few)");

  await page.getByLabel("Count", { exact: true }).fill("6");
  await page.getByLabel("Radius").fill("3");
  await page.locator("#summon").click();
  await expect(card(page)).toContainText("Open: there is a gap of");
  const near = (await program.bodies()).filter(({ x, z }) => Math.abs(Math.hypot(x, z) - 3) < 0.15);
  expect(near).toHaveLength(6);

  await page.getByLabel("Radius").fill("1.5");
  await page.getByLabel("Assembly").selectOption("balanced");
  // With the mouse, after which the keys must be the game's again.
  await page.getByLabel("Escape").click();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Escape")).toHaveValue("conditional");
  await page.keyboard.press("c");
  await expect(card(page)).toContainText("Sealed");
  await card(page).getByRole("button", { name: "Open" }).click();
  await expect(card(page)).toContainText("an escape is left");

  const { text } = await program.send({ do: "save" });
  expect(program.read("s-played.toml")).toContain('assembly = "balanced"');
  expect(text).toContain(program.hashOf("s-played.toml"));
});

test("a formation that tracks closes in on a player who walks, and is saved so", async ({
  page,
  program,
}) => {
  await program.play("s.toml", YARD, "--paused");
  await visit(page, program.address);
  await page.getByLabel("track").check();
  await page.locator("#summon").click();
  await program.send({ do: "orders", orders: [{ do: "walk", who: "hero", to: [0, 0, 9] }] });
  await page.keyboard.press(".");
  await expect(card(page)).toContainText("ring, tracking");
  await expect(card(page)).toContainText("Closing in");
  await page.keyboard.press("Space");
  await expect(card(page)).toContainText("Sealed");
  await program.send({ do: "save" });
  expect(program.read("s-played.toml")).toContain("track = true");
});

test("a called formation that has lost sight of the player is shown searching", async ({ page, program }) => {
  const spotter = `{ name = "eye", at = [-4, 0, 0], operation = "stationary", disposition = "hostile", role = "spotter", support_track = true }`;
  const hide = `order = [{ time = 0.3, do = "visibility", who = "hero", visibility = 0 }, { time = 0.3, do = "teleport", who = "hero", to = [0, 0, 10.4] }]`;
  await program.play("s.toml", `${YARD.replace("unit = [", `unit = [${spotter}, `)}${hide}\n`, "--paused");
  await visit(page, program.address);
  for (let tick = 0; tick < 300 && (await program.frame()).formations?.[0]?.state !== "searching"; tick++)
    await program.send({ do: "step" });
  await expect(card(page)).toContainText("searching");
  await expect(card(page)).toContainText("out of sight");
});

test("a summons that is wrong leaves the last formation standing", async ({ program }) => {
  await program.play("s.toml", YARD, "--paused");
  const ring = { do: "summon", around: "hero", facing: [1, 0, 0], pattern: "ring", count: 0, radius: 0 };
  const summon = (change: object) =>
    program.send(JSON.stringify({ ...ring, assembly: "rapid", escape: "none", ...change }));
  expect((await summon({ pattern: "wall" })).status).toBe(200);
  expect((await summon({})).status).toBe(200);
  expect((await summon({ count: 2 })).text).toContain("count is 2");
  expect((await summon({ escape: "tunnel" })).text).toContain("escape cannot be");
  await program.send({ do: "step" });
  expect((await program.frame()).formations).toMatchObject([{ pattern: "ring", state: "assembling" }]);
});

test("a replay shows a formation's shields and gaps while it stands", async ({ page, program }) => {
  program.write(
    "s.toml",
    `duration = 7
${YARD}order = [{ do = "form", name = "trap", around = "hero" }, { time = 6, do = "release", name = "trap" }]
`,
  );
  expect(program.run("run", "s.toml", "--html", "s.html").status).toBe(0);
  await visit(page, pathToFileURL(join(program.folder, "s.html")).href);
  await page.locator("#scrubber").fill("10");
  await expect(card(page)).toContainText("ring, assembling");
  await page.locator("#scrubber").fill("175");
  await expect(card(page)).toContainText("Sealed");
  await expect(card(page).getByRole("button")).toHaveCount(0);
  for (const layer of ["shields", "gaps"]) {
    const before = await screenshot(page);
    await page.getByLabel(layer).uncheck();
    await expect.poll(async () => (await screenshot(page)) === before, layer).toBe(false);
  }
  await page.locator("#scrubber").fill("200");
  await expect(page.locator("#formations")).toBeHidden();
});
