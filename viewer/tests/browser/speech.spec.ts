import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import type { SceneEvent } from "../../src/wire/packets";
import { FIELD } from "../program";
import type { Program } from "../program";
import { test, visit } from "./page";

const LONG =
  "This announcement goes on for long enough that even a page which draws slowly will get to hear some of it.";
const CATALOGUE = `[[topic]]\nbank = "machine_protocol"\nevent = "move_started"\nlines = ["${LONG}"]\n`;

/** The crier stands level with the middle of the picture, and so many metres to the right of it. */
function sceneWith(right: number): string {
  const [x, z] = [-0.6 * right, 0.8 * right];
  return `speech = true\ncatalogue = "lines.toml"\nduration = 600\n${FIELD}
unit = [{ name = "crier", at = [${x}, 0, ${z}] }]
order = [{ time = 1, do = "move", who = "crier", to = [${x + 1}, 0, ${z}] }]\n`;
}

/** What reaches each ear at this instant, measured on its way out of the page. */
async function loudness(page: Page): Promise<[number, number]> {
  return page.evaluate(() => (window as unknown as { loudness: () => [number, number] }).loudness());
}

async function heard(page: Page): Promise<[number, number]> {
  let ears: [number, number] = [0, 0];
  await expect
    .poll(async () => Math.max(...(ears = await loudness(page))), { intervals: [50] })
    .toBeGreaterThan(0.01);
  return ears;
}

async function openReplay(page: Page, program: Program, right: number): Promise<void> {
  program.write("s.toml", sceneWith(right));
  expect(program.run("run", "s.toml", "--html", "s.html").status).toBe(0);
  await visit(page, pathToFileURL(join(program.folder, "s.html")).href);
}

test.beforeEach(async ({ page, program }) => {
  program.write("lines.toml", CATALOGUE);
  await page.addInitScript(() => {
    const ears: AnalyserNode[] = [];
    const level = (ear?: AnalyserNode) => {
      const wave = new Float32Array(2048);
      ear?.getFloatTimeDomainData(wave);
      return Math.max(...wave);
    };
    class TappedContext extends AudioContext {
      constructor() {
        super();
        const splitter = this.createChannelSplitter(2);
        for (const side of [0, 1]) splitter.connect((ears[side] = this.createAnalyser()), side);
        Object.defineProperty(this, "destination", { value: splitter });
      }
    }
    Object.assign(window, { AudioContext: TappedContext, loudness: () => [level(ears[0]), level(ears[1])] });
  });
});

test("a replay's subtitle is there while the line lasts, whichever way the tick was reached", async ({
  page,
  program,
}) => {
  await openReplay(page, program, 15);
  await page.keyboard.press("Space");
  for (const [tick, isSpeaking] of [
    [90, true],
    [900, false],
    [31, true],
    [30, false],
  ] as const) {
    await page.locator("#scrubber").fill(String(tick));
    await expect(page.locator("#subtitles")).toHaveText(isSpeaking ? `crier: ${LONG}` : "");
    await expect(page.locator("#speakers span")).toHaveCount(Number(isSpeaking));
  }
});

test("in a replay of the demo a chant is one row, and whoever it interrupts loses theirs", async ({
  page,
  program,
}) => {
  program.write("s.toml", readFileSync("../scenes/encounter.toml", "utf8"));
  expect(program.run("run", "s.toml", "--html", "s.html", "--events", "s.jsonl").status).toBe(0);
  const lines = program
    .read("s.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as SceneEvent)
    .filter(({ event }) => event === "speech");
  const voicesOf = (line?: SceneEvent) => lines.filter(({ text }) => text === line?.text);
  const chant = voicesOf(lines.find((line) => voicesOf(line).length === 3));
  const interruption = lines.find(({ interrupts }) => interrupts);
  await visit(page, pathToFileURL(join(program.folder, "s.html")).href);
  await page.keyboard.press("Space");
  await page.locator("#scrubber").fill(String(chant[2]?.tick));
  await expect(page.locator("#subtitles p")).toHaveText([
    `${chant.map(({ who }) => who).join(", ")}: ${chant[0]?.text}`,
  ]);
  await expect(page.locator("#speakers span")).toHaveCount(3);
  await page.locator("#scrubber").fill(String(interruption?.tick));
  await expect(page.locator("#subtitles p")).toHaveText([`${interruption?.who}: ${interruption?.text}`]);
});

for (const [side, offset] of [
  ["right", 24],
  ["left", -24],
] as const) {
  test(`a machine on the ${side} of a replay is heard on the ${side}`, async ({ page, program }) => {
    test.skip(program.run("say", "hello").stderr.includes("speech is unavailable"), "built without Flite");
    await openReplay(page, program, offset);
    await page.keyboard.press("r");
    const [left, right] = await heard(page);
    expect(side === "right" ? right / left : left / right).toBeGreaterThan(2);
  });
}

test("the live page speaks, and muting it leaves the subtitle", async ({ page, program }) => {
  test.skip(program.run("say", "hello").stderr.includes("speech is unavailable"), "built without Flite");
  await program.play("s.toml", sceneWith(15), "--paused");
  await visit(page, program.address);
  await expect(page.locator("#mute")).toBeHidden();
  await page.keyboard.press("Space");
  await heard(page);
  await page.keyboard.press("m");
  await expect(page.locator("#mute")).toHaveAttribute("aria-pressed", "true");
  // Longer than any pause between its words.
  for (let quiet = 0; quiet < 10; quiet = Math.max(...(await loudness(page))) === 0 ? quiet + 1 : 0)
    await page.waitForTimeout(50);
  await expect(page.locator("#subtitles")).toHaveText(`crier: ${LONG}`);
  await page.keyboard.press("m");
  await heard(page);
});
