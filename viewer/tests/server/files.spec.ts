import { expect } from "@playwright/test";
import { FIELD, FLOOR, SQUAD, test } from "../program";

test("what was played on a bare level is saved as a scene with the same hash", async ({ program }) => {
  await program.play("art/floor.obj", FLOOR);
  await expect.poll(() => program.tick()).toBeGreaterThan(2);
  await program.send({
    do: "place",
    kind: "squad",
    at: [1 / 3, 0, 0],
    facing: [0, 0, 1],
    count: 9,
    per_row: 3,
  });
  await program.send({ do: "orders", orders: [{ do: "move", who: "squad1", to: [9.1, 0, 7], snap: 3 }] });
  await program.send({ do: "reform", squads: ["squad1"], formation: "wedge" });
  await expect.poll(async () => (await program.bodies())[0]?.x).toBeGreaterThan(3);
  const { text } = await program.send({ do: "save" });
  expect(text).toBe(
    `Saved floor-played.toml, which replays to the hash ${program.hashOf("floor-played.toml")}`,
  );
  expect(program.read("floor-played.toml")).toContain('formation = "wedge"');
});

test("saving overwrites nothing", async ({ program }) => {
  program.write("s-played.toml", "mine");
  await program.play("s.toml", SQUAD);
  expect((await program.send({ do: "save" })).text).toContain("s-played-2.toml");
  expect((await program.send({ do: "save" })).text).toContain("s-played-3.toml");
  expect([program.read("s.toml"), program.read("s-played.toml")]).toEqual([SQUAD, "mine"]);
});

test("a scene that is faulty from the start plays once it is mended", async ({ program }) => {
  await program.play("s.toml", SQUAD.replace("count", "cuont"));
  expect((await program.frame()).status?.error).toContain("s.toml:2");
  program.write("s.toml", SQUAD);
  await expect.poll(() => program.bodies()).toHaveLength(7);
  expect((await program.frame()).status?.error).toBe("");
});

test("a missing file, or a replay over the scene, is bad input", ({ program }) => {
  program.write("s.toml", SQUAD);
  expect(program.run("play", "absent.toml").status).toBe(2);
  expect(program.run("play", "absent.obj").status).toBe(2);
  expect(program.run("run", "s.toml", "--html", "s.toml").status).toBe(2);
  expect(program.read("s.toml")).toBe(SQUAD);
});

test("a minute of 200 soldiers on the move is under 3 MB", ({ program }) => {
  let scene = FIELD;
  for (let squad = 0; squad < 4; squad++) {
    const corner = (turn: number) => {
      const angle = (squad * Math.PI) / 2 + turn;
      return `[${15 * Math.cos(angle)}, 0, ${15 * Math.sin(angle)}]`;
    };
    scene += `[[squad]]\nname = "s${squad}"\ncount = 50\nspeed = 3.5\nspacing = 1.2\nat = ${corner(0)}\n`;
    // Each leg takes about as long as it is given, and leads through the other squads.
    for (let leg = 0; leg < 10; leg++)
      scene += `[[order]]\ntime = ${6 * leg}\ndo = "move"\nwho = "s${squad}"\nto = ${corner(3 * (leg + 1))}\n`;
  }
  program.write("s.toml", scene);
  const { stdout } = program.run("run", "s.toml", "--html", "s.html", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ bodies: 200, ticks: 1800, moves_started: 40 });
  expect(program.read("s.html").length).toBeLessThan(3_000_000);
});

test("a placed unit roams and is saved as friendly_roaming, and the scene's own stays plain", async ({
  program,
}) => {
  await program.play("s.toml", `${FIELD}unit = [{ name = "old", at = [-15, 0, -15] }]\n`);
  await program.send({ do: "speed", speed: 16 });
  await program.send({ do: "place", kind: "unit", at: [8, 0, 8], facing: [1, 0, 0], count: 1, per_row: 1 });
  const distanceFrom = async (x: number, z: number, which: number) => {
    const body = (await program.bodies())[which];
    return body ? Math.hypot(body.x - x, body.z - z) : NaN;
  };
  await expect.poll(() => distanceFrom(8, 8, 1)).toBeGreaterThan(1.5);
  expect(await distanceFrom(-15, -15, 0)).toBeLessThan(0.01);
  await program.send({ do: "save" });
  const units = program.read("s-played.toml").split("[[unit]]").slice(1);
  expect(units.map((unit) => /operation = "(\w+)"/.exec(unit)?.[1])).toEqual([undefined, "friendly_roaming"]);
});
