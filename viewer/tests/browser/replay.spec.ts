import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { FIELD } from "../program";
import { MIDDLE_X, MIDDLE_Y, test, visit } from "./page";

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

  const picture = async () =>
    (await page.screenshot({ clip: { x: 300, y: 150, width: 400, height: 300 } })).toString("base64");
  for (const change of [
    () => page.getByLabel("slots").check(),
    () => page.getByLabel("navmesh").check(),
    () => page.locator("#cut").fill("-0.5"),
  ]) {
    const before = await picture();
    await change();
    await expect.poll(async () => (await picture()) === before).toBe(false);
  }
});
