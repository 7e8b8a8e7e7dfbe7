// What the page can ask of the program. apps/maniple/viewer/controls.cpp is the other end.
import type { Shape } from "./packets";

export type Triple = [number, number, number];
export type Kind = "unit" | "squad" | "player";

export interface Move {
  do: "move";
  who: string;
  to: Triple;
  snap: number;
  facing?: Triple;
  formation?: Shape;
  per_row?: number;
}

export type Order =
  | Move
  | { do: "walk"; who: string; to: Triple }
  | { do: "stop" | "remove" | "open" | "close"; who: string };

export type Command =
  | { do: "step" | "restart" | "save" }
  | { do: "pause"; paused: boolean }
  | { do: "speed"; speed: number }
  | { do: "orders"; orders: Order[] }
  | { do: "reform"; squads: string[]; formation: Shape }
  | { do: "place"; kind: Kind; at: Triple; facing: Triple; count: number; per_row: number };

export type Send = (command: Command) => void;
