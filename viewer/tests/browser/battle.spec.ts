import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { centreOf } from "../../src/feed/world-state";
import { FIELD } from "../program";
import { MIDDLE_X, MIDDLE_Y, screenshot, test, visit } from "./page";

const YARD = "level = { cell = 0.2, boxes = [{ min = [-5, -1, -5], max = [5, 0, 5] }] }\n";
// Neither moves. Red's blows land 1 s after they begin, 2 s apart, and the second kills.
const DUEL = `duration = 6
${YARD}squad = [
  { name = "red", team = "west", count = 1, per_row = 1, at = [-1, 0, 0], damage = 60, attack_interval = 2, wind_up = 1 },
  { name = "blue", team = "east", count = 1, per_row = 1, at = [0, 0, 0], facing = [-1, 0, 0], engage_range = 0 }]
`;

test("a replay shows a swing, a wound and a fall, and lists none of them", async ({ page, program }) => {
  program.write("s.toml", DUEL);
  expect(program.run("run", "s.toml", "--html", "s.html", "--events", "s.jsonl").status).toBe(0);
  const tickOf = (event: string) =>
    Number(new RegExp(`"tick":(\\d+),"event":"${event}"`).exec(program.read("s.jsonl"))?.[1]);
  await visit(page, pathToFileURL(join(program.folder, "s.html")).href);
  const seek = async (tick: number) => {
    await page.locator("#scrubber").fill(String(tick));
    await expect(page.locator("#tick")).toHaveText(`tick ${tick}`);
    return screenshot(page);
  };
  // Only the figures are to be compared.
  const showStandards = (are: boolean) =>
    page.locator("#squad-flags").evaluate((all, is) => all.toggleAttribute("hidden", is), !are);
  await showStandards(false);
  const [hit, death] = [tickOf("hit"), tickOf("unit_died")];
  const [drawnBack, thrust, flinch, recovered] = [
    await seek(hit - 10),
    await seek(hit - 1),
    await seek(hit + 1),
    await seek(hit + 20),
  ];
  expect(new Set([drawnBack, thrust, flinch, recovered]).size).toBe(4);
  expect((await seek(hit + 25)) === recovered).toBe(true);

  await showStandards(true);
  await page.getByRole("button", { name: "blue: hold, 1 of 1" }).click();
  await expect(page.locator("#why-health")).toHaveText("40%");
  await page.getByRole("button", { name: "red: hold, 1 of 1" }).click();
  await expect(page.locator("#why-state")).toContainText("engaged");
  await expect(page.locator("#chosen-stance")).toHaveText("west: hold, 1 of 1");

  await seek(death - 1);
  await expect(page.locator("#team-list li")).toHaveText(["west1 of 1", "east1 of 1"]);
  await seek(death);
  await expect(page.locator("#team-list li")).toHaveText(["west1 of 1", "east0 of 1"]);
  await expect(page.locator(".squad-flag")).toHaveCount(1);
  await expect(page.locator("#log li, #marks button")).toHaveCount(0);
});

test("the dead lie where they fell, for a page that comes later too, and the removed do not", async ({
  page,
  program,
}) => {
  const ending = async (order: string) => {
    const squad =
      'squad = [{ name = "a", team = "t", count = 1, per_row = 1, radius = 0.6, at = [0, 0, 0] }]';
    program.write("s.toml", `duration = 2\n${YARD}${squad}\norder = [{ time = 0.1, who = "a.0", ${order} }]`);
    expect(program.run("run", "s.toml", "--html", "s.html").status).toBe(0);
    await visit(page, pathToFileURL(join(program.folder, "s.html")).href);
    await expect(page.locator("#tick")).toHaveText("tick 60");
    await expect(page.locator("#census")).toHaveText("0 bodies, 0 squads");
    return screenshot(page);
  };
  const removed = await ending('do = "remove"');
  expect((await ending('do = "damage", amount = 100')) === removed).toBe(false);

  await program.play("s.toml", program.read("s.toml"));
  await expect.poll(() => program.tick()).toBeGreaterThan(10);
  expect((await program.world()).dead).toMatchObject([{ x: 0, z: 0, team: 1, info: { radius: 0.6 } }]);
  expect((await program.frame()).events).toEqual([]);
});

test("squads sent together keep their arrangement, and the saved scene replays", async ({
  page,
  program,
}) => {
  const squad = (name: string, x: number, z: number) =>
    `{ name = "${name}", team = "west", count = 2, per_row = 2, at = [${x}, 0, ${z}] }`;
  await program.play("s.toml", `${FIELD}squad = [${squad("a", -10, -4)}, ${squad("b", -14, 4)}]`, "--paused");
  await visit(page, program.address);
  await page.getByRole("button", { name: "a: hold" }).click();
  await page.getByRole("button", { name: "b: hold" }).click({ modifiers: ["Shift"] });
  await expect(page.locator("#chosen")).toHaveText("a, b");
  await page.mouse.click(MIDDLE_X, MIDDLE_Y, { button: "right" });
  await page.keyboard.press("1");
  await page.keyboard.press("Space");
  await expect(page.locator("#log .good")).toHaveCount(2);
  await program.send({ do: "pause", paused: true });

  const [a, b] = (await program.world()).squads.map(({ soldiers }) => centreOf(soldiers));
  expect(Math.hypot(a?.x ?? NaN, (a?.z ?? NaN) + 4)).toBeLessThan(0.5);
  expect(Math.hypot((b?.x ?? NaN) + 4, (b?.z ?? NaN) - 4)).toBeLessThan(0.5);
  const { text } = await program.send({ do: "save" });
  const saved = /\S+\.toml/.exec(text)?.[0] ?? "";
  expect(program.read(saved)).toContain('do = "move_together"');
  expect(text).toContain(program.hashOf(saved));
});

test("a squad's flag shows its commander's stance and its squad's strength", async ({ page, program }) => {
  await program.play(
    "s.toml",
    `${FIELD}squad = [
  { name = "red", team = "west", brain = true, retreat_below = 0.8, count = 4, at = [-5, 0, 0] },
  { name = "blue", team = "east", count = 4, at = [15, 0, 0] }]
order = [{ do = "damage", who = "red.0", amount = 100 }]`,
  );
  await visit(page, program.address);
  await expect(page.getByRole("button", { name: "red: retreat, 3 of 4" })).toBeVisible();
  await expect(page.getByRole("button", { name: "blue: hold, 4 of 4" })).toBeVisible();
  await expect(page.locator("#log .bad")).toContainText("red: retreats (blue)");
});
