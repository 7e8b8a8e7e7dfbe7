// Runs the built program as a user would, in a folder of its own.
import { spawn, spawnSync } from "node:child_process";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test as base, expect } from "@playwright/test";
import { worldAt } from "../src/feed/world-state";
import type { Body, WorldState } from "../src/feed/world-state";
import type { Command } from "../src/wire/commands";
import { EMPTY_ROSTER, readFrame } from "../src/wire/packets";
import type { Frame } from "../src/wire/packets";
import { Reader } from "../src/wire/reader";

const PROGRAM = process.env.MANIPLE_PROGRAM ?? resolve("../build/release/bin/maniple");

export const FIELD = "level = { cell = 0.4, boxes = [{ min = [-25, -1, -25], max = [25, 0, 25] }] }\n";
export const SQUAD = `${FIELD}squad = [{ name = "red", count = 7, per_row = 4, at = [0, 0, -8] }]\n`;
export const DOOR = `${FIELD}door = [{ name = "gate", at = [0, 0, 0], width = 6, height = 4 }]\n`;
export const FLOOR = "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n";

export class Program {
  address = "";
  private child: ChildProcess | undefined;

  constructor(readonly folder: string) {}

  write(name: string, text: string): void {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), "utf8");
  }

  run(...words: string[]): { status: number | null; stdout: string; stderr: string } {
    return spawnSync(PROGRAM, words, { cwd: this.folder, encoding: "utf8", timeout: 150_000 });
  }

  hashOf(scene: string): string {
    return (JSON.parse(this.run("run", scene, "--json").stdout) as { hash: string }).hash;
  }

  async play(name: string, text: string, ...flags: string[]): Promise<void> {
    this.write(name, text);
    const child = spawn(PROGRAM, ["play", name, "--no-browser", ...flags], { cwd: this.folder });
    this.child = child;
    let errors = "";
    child.stderr.on("data", (bytes: Buffer) => (errors += bytes.toString()));
    const [printed] = (await Promise.race([once(child.stdout, "data"), once(child, "close")])) as unknown[];
    this.address = /http:\S+/.exec(String(printed))?.[0] ?? "";
    expect(this.address, errors).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  }

  async send(command: Command | string): Promise<{ status: number; text: string }> {
    const body = typeof command === "string" ? command : JSON.stringify(command);
    const response = await fetch(`${this.address}command`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
    });
    return { status: response.status, text: await response.text() };
  }

  async frame(): Promise<Frame> {
    const response = await fetch(`${this.address}frame`);
    return readFrame(new Reader(new Uint8Array(await response.arrayBuffer())));
  }

  async tick(): Promise<number> {
    return (await this.frame()).tick;
  }

  /** Where the simulation has them, whatever a page shows. */
  async world(): Promise<WorldState> {
    const frame = await this.frame();
    const keyframe = { ...frame, roster: frame.roster ?? EMPTY_ROSTER, layers: [] };
    return worldAt([keyframe], frame.tick);
  }

  async bodies(): Promise<Body[]> {
    return (await this.world()).bodies.filter((body) => body !== undefined);
  }

  /** Ends it as Ctrl+C does. A crash or a sanitizer's finding shows in the status. */
  async stop(): Promise<void> {
    const { child } = this;
    if (!child) return;
    if (child.kill("SIGINT")) await once(child, "exit");
    expect(child.exitCode).toBe(0);
  }
}

export const test = base.extend<{ program: Program }>({
  program: async ({}, use, info) => {
    const program = new Program(info.outputPath());
    await use(program);
    await program.stop();
  },
});
