import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import { test, visit } from "./page";

const SIZES = [
  { width: 1024, height: 600 },
  { width: 1280, height: 720 },
  { width: 1600, height: 1000 },
  { width: 1920, height: 1080 },
];

// It has something for every panel, and the card with the most buttons.
const GUARDS = Array.from(
  { length: 16 },
  (_, i) => `{ name = "g${i}", at = [${i < 8 ? -8 : 8}, 0, ${2 * (i % 8) - 7}] }`,
);
const SCENE = `duration = 1
level = { cell = 0.2, boxes = [{ min = [-14, -1, -14], max = [14, 0, 14] }] }
player = [{ name = "hero", at = [0, 0, 0] }]
unit = [${GUARDS.join(", ")}]
squad = [{ name = "spears", count = 2, at = [0, 0, 11], team = "red" }]
door = [{ name = "the gate of the outer bailey", at = [0, 0, -12], width = 2 }]
order = [{ do = "form", name = "trap", around = "hero", pattern = "airlock" }]
`;

/** Runs in the page, and gives the text of each thing in a panel that is not shown whole. */
function clipped(): string[] {
  // A control keeps its text to itself, so a copy that is free to grow is measured.
  const widthFor = (control: HTMLElement, text: string) => {
    const copy = control.cloneNode() as HTMLElement;
    if (copy instanceof HTMLInputElement) [copy.value, copy.placeholder] = ["", text];
    else copy.append(new Option(text));
    copy.style.cssText = "position: absolute; width: auto; field-sizing: content";
    control.after(copy);
    const width = copy.offsetWidth;
    copy.remove();
    return width;
  };
  const textsOf = (element: HTMLElement) => {
    if (element instanceof HTMLSelectElement) return [...element.options].map(({ text }) => text);
    const isNumber = element instanceof HTMLInputElement && element.type === "number";
    return isNumber ? [element.placeholder, element.max] : [];
  };
  const shown = [...document.querySelectorAll<HTMLElement>(".panel, .panel *")].filter(
    (element) => element.offsetWidth > 0,
  );
  return shown.flatMap((element) => {
    const { left, right } = element.getBoundingClientRect();
    if (left < 0 || right > innerWidth || element.scrollWidth > element.clientWidth + 1)
      return [element.innerText];
    return textsOf(element).filter((text) => widthFor(element, text) > element.offsetWidth);
  });
}

async function expectNothingClipped(page: Page): Promise<void> {
  await page.locator(".squad-flag").dispatchEvent("click");
  await page.keyboard.press("h");
  for (const panel of ["teams", "formations", "inspector", "log", "help"])
    await expect(page.locator(`#${panel}`)).toBeVisible();
  for (const size of SIZES) {
    await page.setViewportSize(size);
    expect(await page.evaluate(clipped), `at ${size.width} by ${size.height}`).toEqual([]);
  }
}

// A column that scrolls is narrower by its scroll bar.
test.use({
  launchOptions: async ({ launchOptions }, use) => {
    await use({ ...launchOptions, ignoreDefaultArgs: ["--hide-scrollbars"] });
  },
});

test("no text in a live game's panels is clipped at common sizes", async ({ page, program }) => {
  await program.play("s.toml", SCENE, "--paused");
  await visit(page, program.address);
  await program.send({ do: "step" });
  for (const panel of ["summons", "doors"]) await expect(page.locator(`#${panel}`)).toBeVisible();
  await expectNothingClipped(page);
});

test("no text in a replay's panels is clipped at common sizes", async ({ page, program }) => {
  program.write("s.toml", SCENE);
  expect(program.run("run", "s.toml", "--html", "s.html").status).toBe(0);
  await visit(page, pathToFileURL(join(program.folder, "s.html")).href);
  await page.locator("#scrubber").fill("20");
  await expectNothingClipped(page);
});
