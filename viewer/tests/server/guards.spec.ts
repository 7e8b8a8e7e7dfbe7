import { once } from "node:events";
import { connect } from "node:net";
import { expect } from "@playwright/test";
import { FIELD, SQUAD, test } from "../program";
import type { Program } from "../program";

const STEP = '{"do":"step"}';
const JSON_TYPE = "Content-Type: application/json";

function open(program: Program, host = "127.0.0.1") {
  return connect(Number(new URL(program.address).port), host);
}

function request(start: string, headers: string[], body = ""): string {
  return [`${start} HTTP/1.1`, ...headers, "", body].join("\r\n");
}

function ownHost(program: Program): string {
  return `Host: ${new URL(program.address).host}`;
}

function command(headers: string[], body = STEP): string {
  return request("POST /command", [...headers, `Content-Length: ${body.length}`], body);
}

/** The status of the reply, or 0 if the server hung up without one. */
async function statusOf(program: Program, text: string): Promise<number> {
  const socket = open(program);
  let reply = "";
  socket.on("data", (bytes) => (reply += bytes.toString()));
  // The server may hang up while a request that it has refused is still being sent.
  socket.on("error", () => socket.destroy());
  socket.write(text);
  await new Promise((closed) => socket.on("close", closed));
  return Number(reply.split(" ")[1] ?? 0);
}

test("it listens on 127.0.0.1 alone, and shares its port with nobody", async ({ program }) => {
  await program.play("s.toml", SQUAD);
  // A server bound to every address would answer on the rest of the loopback range too.
  await expect(once(open(program, "127.0.0.2"), "connect")).rejects.toThrow("ECONNREFUSED");
  const second = program.run("play", "s.toml", "--no-browser", "--port", new URL(program.address).port);
  expect([second.status, second.stderr]).toEqual([2, expect.stringContaining("choose another --port")]);
});

test("a foreign Host or Origin is refused, and changes nothing", async ({ program }) => {
  await program.play("s.toml", SQUAD, "--paused");
  const { origin, port } = new URL(program.address);
  const own = ownHost(program);
  for (const headers of [
    [],
    [`Host: other.example:${port}`],
    [`Host: 127.0.0.1.other.example:${port}`],
    [own, "Origin: http://other.example"],
    [own, "Origin: http://127.0.0.1:1"],
    [own, "Origin: null"],
  ]) {
    expect(await statusOf(program, request("GET /frame", headers)), headers.join()).toBe(403);
    expect(await statusOf(program, command([...headers, JSON_TYPE])), headers.join()).toBe(403);
  }
  expect(await statusOf(program, command([own, "Content-Type: text/plain"]))).toBe(415);
  const wrapped = command([own, "Origin: http://other.example"], command([own, JSON_TYPE]));
  expect(await statusOf(program, wrapped)).toBe(403);
  expect(await program.tick()).toBe(0);

  expect(await statusOf(program, command([own, JSON_TYPE, `Origin: ${origin}`]))).toBe(200);
  expect(await statusOf(program, command([`Host: localhost:${port}`, JSON_TYPE]))).toBe(200);
  expect(await program.tick()).toBe(2);
});

test("requests are capped in size", async ({ program }) => {
  await program.play("s.toml", SQUAD, "--paused");
  const own = [ownHost(program), JSON_TYPE];
  expect(await statusOf(program, request("POST /command", [...own, "Content-Length: 3000000"]))).toBe(413);
  expect(await statusOf(program, request("POST /command", [...own, "Transfer-Encoding: chunked"]))).toBe(411);
  expect(await statusOf(program, command([...own, "Content-Encoding: gzip"]))).toBe(415);
  const padding = Array.from({ length: 100 }, (_, i) => `Padding-${i}: ${"x".repeat(1000)}`);
  expect([0, 400]).toContain(await statusOf(program, command([...own, ...padding])));
  expect(await program.tick()).toBe(0);
});

test("no file is served from disk", async ({ program }) => {
  await program.play("s.toml", SQUAD);
  program.write("notes", "private");
  for (const path of ["/s.toml", "/notes", "/../s.toml", "/%2e%2e/s.toml", `${program.folder}/s.toml`])
    expect(await statusOf(program, request(`GET ${path}`, [ownHost(program)])), path).toBe(404);
});

test("a wrong command is answered with its cause", async ({ program }) => {
  await program.play("s.toml", SQUAD);
  for (const [text, cause] of [
    ["{", "parse error"],
    ["[]", "array"],
    ['{"do":"fly"}', 'unknown command "fly"'],
    ['{"do":"speed","speed":0}', "0 is not from"],
    ['{"do":"orders","orders":[{"do":"stop","who":"rde"}]}', 'did you mean "red"'],
    ['{"do":"orders","orders":[{"do":"move","who":"red","to":[1e300,0,0]}]}', "is not from"],
    ['{"do":"place","kind":"unit","at":[99,0,0],"facing":[1,0,0]}', "cannot start at"],
  ] as const)
    expect(await program.send(text)).toEqual({
      status: 400,
      text: expect.stringContaining(cause) as unknown,
    });
});

test("10,000 bodies go on while pages stall or close", async ({ program }) => {
  const field = FIELD.replaceAll("25", "55").replace("0.4", "1");
  await program.play(
    "s.toml",
    `${field}squad = [{ name = "a", count = 10000, per_row = 100, spacing = 1, at = [50, 0, 0] }]`,
  );
  const wholeFrame = request("GET /frame?layer=slots", [ownHost(program)]);
  const stalled = [wholeFrame, wholeFrame, wholeFrame.slice(0, 20), ""].map((text) => {
    const socket = open(program).pause();
    socket.write(text);
    return socket;
  });
  const closed = open(program);
  closed.write(wholeFrame, () => closed.destroy());

  const start = await program.tick();
  await expect.poll(() => program.tick()).toBeGreaterThan(start + 15);
  expect(await program.bodies()).toHaveLength(10_000);
  for (const socket of stalled) socket.destroy();
});
