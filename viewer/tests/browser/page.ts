// A page that fails its test if it logs an error.
import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";
import { test as base } from "../program";

/** The middle of the canvas, where the camera at first has the middle of the level. */
export const [MIDDLE_X, MIDDLE_Y] = [480, 300];

export const test = base.extend({
  // It depends on the program so that it closes first, and does not see the server go.
  page: async ({ page, program }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(message.text());
    });
    await use(page);
    expect(errors, program.folder).toEqual([]);
    await page.close();
  },
});

export async function visit(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await expect(page.locator("#title")).not.toBeEmpty();
}

/**
 * The page's backdrop shows through the canvas round the level. It is a gradient, which a busy browser does not
 * dither alike in every screenshot, so pictures are taken against a flat colour.
 */
const FLAT_BACKDROP = "body { background: black !important; }";

/** Of the middle of the canvas, clear of the panels. The same view always gives the same bytes. */
export async function screenshot(page: Page): Promise<string> {
  const clip = { x: 340, y: 150, width: 360, height: 300 };
  return (await page.screenshot({ clip, style: FLAT_BACKDROP })).toString("base64");
}

/** The ground in the middle of the level, as how much more red it has than green, and than blue. */
export async function tint(page: Page): Promise<{ red: number; warm: number }> {
  const shot = await page.screenshot({ clip: { x: MIDDLE_X - 4, y: MIDDLE_Y - 4, width: 8, height: 8 } });
  const [r = 0, g = 0, b = 0] = await page.evaluate(
    async (bytes) => {
      const pixel = new OffscreenCanvas(1, 1).getContext("2d");
      pixel?.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0, 1, 1);
      return [...(pixel?.getImageData(0, 0, 1, 1).data ?? [])];
    },
    [...shot],
  );
  return { red: r - g, warm: r - b };
}

export async function drag(
  page: Page,
  button: "left" | "right",
  from: [number, number],
  to: [number, number],
): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down({ button });
  await page.mouse.move(...to);
  await page.mouse.up({ button });
}
