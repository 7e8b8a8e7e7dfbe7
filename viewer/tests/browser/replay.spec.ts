import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { DOOR, FIELD } from "../program";
import { MIDDLE_X, MIDDLE_Y, screenshot, test, visit } from "./page";

const NAME = "</script><img src=x><!--";
const SCENE = `duration = 6
${FIELD}squad = [{ name = "${NAME}", count = 1, per_row = 1, at = [-15, 0, 0] }]
unit = [{ name = "late", time = 5, at = [9, 0, 9] }]
order = [{ time = 1, do = "move", who = "${NAME}", to = [0, 0, 0] }]
`;

test("a replay opens from disk, offline, and scrubs", async ({ page, context, program }) => {
  program.write("s.toml", SCENE);
  expect(program.run("run", "s.toml", "--html", "s.html", "--trace", "s.csv").status).toBe(0);
  await context.setOffline(true);
  await visit(page, pathToFileURL(join(program.folder, "s.html")).href);
  await expect(page.locator("#hash")).toContainText(program.hashOf("s.toml"));
  await expect(page.locator("#marks button")).toHaveCount(2);

  await page.locator("#marks .good").click();
  await expect(page.locator("#log li").last()).toContainText(`${NAME}: arrived`);
  await page.mouse.click(MIDDLE_X, MIDDLE_Y - 6);
  await expect(page.locator("#why-name")).toHaveText(`${NAME}.0`);
  await page.locator("#scrubber").fill("180");
  await expect(page.locator("#census")).toContainText("2 bodies");
  await expect(page.locator("#why-state")).toHaveText("standing");

  await page.locator("#scrubber").fill("61");
  await expect(page.locator("#census")).toContainText("1 body");
  await expect(page.locator("#why-state")).toHaveText("walking");
  const traced = /^61,[^,]+,([^,]+)/m.exec(program.read("s.csv"))?.[1];
  expect(parseFloat(await page.locator("#why-place").innerText())).toBeCloseTo(Number(traced), 1);
  await expect(page.locator("img")).toHaveCount(0);

  for (const change of [
    () => page.getByLabel("slots").check(),
    () => page.getByLabel("navmesh").check(),
    () => page.locator("#cut").fill("-0.5"),
  ]) {
    const before = await screenshot(page);
    await change();
    await expect.poll(async () => (await screenshot(page)) === before).toBe(false);
  }
});

test("each change of scenery shows from its own tick, forwards and back", async ({ page, program }) => {
  program.write(
    "s.toml",
    `duration = 1
${DOOR}link = [{ name = "l", time = 0.2, from = [-6, 0, -3], to = [-6, 0, 3] }]
area = [{ name = "a", time = 0.3, at = [5, 0, 0], length = 4, width = 4 }]
geometry = [{ name = "g", time = 0.4, boxes = [{ min = [-2, 0, 5], max = [2, 1, 8] }] }]
order = [{ time = 0.1, do = "open", who = "gate" }, { time = 0.5, do = "unload", min = [0, -9, -9], max = [9, 9, 0] }]
`,
  );
  expect(program.run("run", "s.toml", "--html", "s.html").status).toBe(0);
  await visit(page, pathToFileURL(join(program.folder, "s.html")).href);
  const at = async (tick: number) => {
    await page.locator("#scrubber").fill(String(tick));
    await expect(page.locator("#tick")).toContainText(new RegExp(`tick ${tick}\\b`));
    return screenshot(page);
  };
  let before = await at(0);
  const first = before;
  for (const tick of [4, 6, 9, 12, 16]) {
    expect((await at(tick - 1)) === before, `no change before tick ${tick}`).toBe(true);
    const after = await at(tick);
    expect(after === before, `a change at tick ${tick}`).toBe(false);
    before = after;
  }
  expect((await at(0)) === first).toBe(true);
});
