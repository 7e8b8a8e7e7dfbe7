import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import { FIELD } from "../program";
import type { Program } from "../program";
import { screenshot, test, visit } from "./page";

const DEMO = readFileSync("../scenes/encounter.toml", "utf8");

const card = (page: Page) => page.locator("#formation-list li");
const label = (page: Page, name: string) => page.locator("#name-labels button", { hasText: name });

async function playerIn(program: Program): Promise<{ x: number; z: number }> {
  const { x = NaN, z = NaN } = (await program.bodies()).find(({ info }) => info.isPlayer) ?? {};
  return { x, z };
}

test("a replay of the demo shows the gate, the hunt, the locks and the grace", async ({ page, program }) => {
  program.write("s.toml", DEMO);
  expect(program.run("run", "s.toml", "--html", "s.html", "--events", "s.jsonl").status).toBe(0);
  const events = program
    .read("s.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as { tick: number; event: string });
  const seek = (name: string, later = 0) =>
    page.locator("#scrubber").fill(String((events.find(({ event }) => event === name)?.tick ?? NaN) + later));
  await visit(page, pathToFileURL(join(program.folder, "s.html")).href);
  await page.keyboard.press("Space");

  await seek("gate_opened");
  await expect(card(page)).toContainText("Open: the gate is open");
  const before = await screenshot(page);
  await page.getByLabel("encounters").uncheck();
  await expect.poll(async () => (await screenshot(page)) === before).toBe(false);
  await seek("captured", 1);
  await expect(card(page)).toContainText("Sealed");
  await expect(label(page, "warden")).toHaveText("warden: holding");
  await expect(label(page, "player")).toHaveText("player: cannot move or look");
  await expect(page.locator("#grace")).toBeHidden();
  await seek("woke", 45);
  await expect(page.locator("#grace")).toHaveText("Grace: 7 s");
  await expect(label(page, "player")).toHaveText("player");
  await expect(page.locator("#log")).toContainText("player: woke (cell)");
});

test("a key gets the player into the demo's smoke, where the machines must search", async ({
  page,
  program,
}) => {
  await program.play("s.toml", DEMO, "--paused");
  await visit(page, program.address);
  const step = async (ticks: number) => {
    for (let tick = 0; tick < ticks; tick++) await program.send({ do: "step" });
  };
  while (!(await program.frame()).formations?.length) await step(1);
  // The page sends each walk while the game is paused, so that a slow page is not too late.
  const sendsWalk = async (change: () => Promise<void>) => {
    const sent = page.waitForResponse("**/command");
    await change();
    await sent;
  };
  await sendsWalk(() => page.keyboard.down("s"));
  await step(69);
  await sendsWalk(() => page.keyboard.up("s"));
  // A machine that bumps into the player takes up the chase again, so the search may come and go.
  const state = async () => (await program.frame()).formations?.[0]?.state;
  while ((await state()) === "tracking") await step(1);
  await expect(card(page)).toContainText("Its subject is out of sight");
});

test("a key that is held through a lock moves nothing, and walks on after it", async ({ page, program }) => {
  await program.play(
    "s.toml",
    `${FIELD}player = [{ name = "hero", at = [0, 0, 0] }]
unit = [{ name = "keeper", at = [-20, 0, 20] }]
order = [{ do = "lock", who = "hero", owner = "keeper" }]
`,
  );
  await visit(page, program.address);
  await expect(label(page, "hero")).toHaveText("hero: cannot move");
  await page.keyboard.down("w");
  const pressedAt = await program.tick();
  await expect
    .poll(async () => Number((await page.locator("#tick").textContent())?.replace(/\D/g, "")))
    .toBeGreaterThan(pressedAt + 30);
  expect(await playerIn(program)).toEqual({ x: 0, z: 0 });
  await program.send({ do: "save" });
  expect(program.read("s-played.toml")).not.toContain("walk");
  await program.send({ do: "orders", orders: [{ do: "remove", who: "keeper" }] });
  await expect.poll(async () => (await playerIn(program)).x).toBeGreaterThan(1);
});

test("a Custodian who is placed by hand is let into a cinematic formation, and all is saved", async ({
  page,
  program,
}) => {
  const guards = [0, 1, 2, 3].map((i) => `{ name = "g${i}", at = [-6, 0, ${2 * i - 3}], shield = 4.4 }`);
  await program.play(
    "s.toml",
    `${FIELD}player = [{ name = "hero", at = [0, 0, 0] }]\nunit = [${guards.join(", ")}]\n`,
  );
  await program.send({ do: "speed", speed: 4 });
  await program.send({
    do: "place",
    kind: "custodian",
    at: [12, 0, 0],
    facing: [1, 0, 0],
    count: 1,
    per_row: 1,
  });
  await visit(page, program.address);
  await page.getByLabel("Pattern").selectOption("cinematic");
  await page.getByLabel("Radius").fill("2.4");
  await page.getByLabel("Support").selectOption("gate");
  await page.locator("#summon").click();
  await expect(label(page, "custodian1")).toHaveText("custodian1: holding");
  await expect(card(page)).toContainText("cross4, established");
  const { text } = await program.send({ do: "save" });
  expect(program.read("s-played.toml")).toMatch(/\[\[custodian]][^]*gate = true/);
  expect(text).toContain(program.hashOf("s-played.toml"));
});
