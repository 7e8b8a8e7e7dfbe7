import { expect } from "@playwright/test";
import { readScenery } from "../../src/wire/packets";
import { Reader } from "../../src/wire/reader";
import { screenshot, test, tint, visit } from "./page";

/** A Tiled map of 5 by 5 tiles, whose nine in the middle have one property. */
function mapWith(name: string, value: number | boolean): string {
  const isInner = (line: number): boolean => line > 0 && line < 4;
  const data = Array.from({ length: 25 }, (_, i) => (isInner(i % 5) && isInner(Math.floor(i / 5)) ? 2 : 1));
  const size = { width: 5, height: 5 };
  return JSON.stringify({
    ...size,
    orientation: "orthogonal",
    tilewidth: 8,
    tileheight: 8,
    layers: [{ ...size, type: "tilelayer", data }],
    tilesets: [{ firstgid: 1, tiles: [{ id: 1, properties: [{ name, value }] }] }],
  });
}

test("a costly tile is red until its layer is switched off", async ({ page, program }) => {
  await program.play("a.tmj", mapWith("cost", 100), "--tile-size", "4");
  await visit(page, program.address);
  await expect.poll(async () => (await tint(page)).red).toBeGreaterThan(40);
  await page.getByLabel("costs").uncheck();
  await expect.poll(async () => (await tint(page)).red).toBeLessThan(0);
});

test("a tile map's walls have tops at first", async ({ page, program }) => {
  await program.play("a.tmj", mapWith("blocked", true), "--tile-size", "4");
  await visit(page, program.address);
  await expect(page.getByLabel("walls")).toBeChecked();
  const covered = await screenshot(page);
  await page.getByLabel("walls").uncheck();
  await expect.poll(() => screenshot(page)).not.toBe(covered);
});

test("a large height map is sent thinned, without its navmesh", async ({ program }) => {
  await program.play("a.r16", "\0".repeat(2 * 601 * 601), "--highest", "1", "--spacing", "0.1");
  const response = await fetch(`${program.address}scenery`);
  const scenery = readScenery(new Reader(new Uint8Array(await response.arrayBuffer())));
  expect(scenery.title).toBe("a.r16 (simplified)");
  expect(scenery.vertices.length).toBe(3 * 301 * 301);
  expect(scenery.layers).toEqual([]);
});
