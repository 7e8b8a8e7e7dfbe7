import { Color } from "three";
import { roleOf, huntOf } from "../feed/world-state";
import type { Body } from "../feed/world-state";
import { FREE, HOSTILE, STUNNED } from "../wire/packets";

const SQUADS = [
  "#e5484d",
  "#2f81f7",
  "#f5a524",
  "#a56eff",
  "#12b5a5",
  "#f76bb3",
  "#8fd130",
  "#ff7a33",
  "#4cc9f0",
  "#6366f1",
].map((hex) => new Color(hex));
const TEAMS = ["#d21f26", "#1f62e0", "#f2c200", "#8a3ffc", "#00c2b2", "#ff7a1a", "#f4f4f4", "#ff5fb0"].map(
  (hex) => new Color(hex),
);
const FREE_UNIT = new Color("#dfe6ee");
const HOSTILE_UNIT = new Color("#c4161c");
const STUNNED_PLAYER = new Color("#5ad1ff");
const PLAYER = new Color("#ffe14d");
const CUSTODIAN = {
  none: new Color("#a56eff"),
  searching: new Color("#e07bff"),
  stalking: new Color("#ffa03c"),
  pursuing: new Color("#ff3d6e"),
  attacking: new Color("#ff3d6e"),
  holding: new Color("#ffffff"),
};

export function squadColour(number: number): Color {
  return SQUADS[number % SQUADS.length] ?? FREE_UNIT;
}

export function teamColour(team: number): Color {
  return TEAMS[(team - 1) % TEAMS.length] ?? FREE_UNIT;
}

export function bodyColour(body: Body): Color {
  if (body.info.isPlayer) return body.flags & STUNNED ? STUNNED_PLAYER : PLAYER;
  if (roleOf(body) === "custodian") return CUSTODIAN[huntOf(body)];
  if (body.team > 0) return teamColour(body.team);
  if (body.flags & HOSTILE) return HOSTILE_UNIT;
  return body.group === FREE ? FREE_UNIT : squadColour(body.group);
}
