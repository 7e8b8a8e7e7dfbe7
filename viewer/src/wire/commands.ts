// What the page can ask of the program. apps/maniple/commands/play/page_commands.cpp is the other end.
import type { Shape, Way } from "./packets";

export type Triple = [number, number, number];
export type Kind = "unit" | "squad" | "player" | "custodian";

export interface Move {
  do: "move";
  who: string;
  to: Triple;
  snap: number;
  facing?: Triple;
  formation?: Shape;
  per_row?: number;
}

export interface Summons {
  pattern: string;
  /** With 0, the pattern's own. */
  count: number;
  radius: number;
  assembly: string;
  escape: string;
  /** When it asks for a Custodian. */
  support?: string;
  gate?: boolean;
  track?: boolean;
}

export type Order =
  | Move
  | { do: "move_together"; who: string[]; to: Triple; snap: number }
  | { do: "walk"; who: string; to: Triple }
  | { do: "noise"; at: Triple; radius: number }
  | { do: "height"; who: string; height: number }
  | { do: "open_way"; who: string; way: Way }
  | { do: "stop" | "remove" | "open" | "close" | "release"; who: string };

export type Command =
  | { do: "step" | "restart" | "save" }
  | { do: "pause"; paused: boolean }
  | { do: "speed"; speed: number }
  | { do: "orders"; orders: Order[] }
  | { do: "reform"; squads: string[]; formation: Shape }
  | ({ do: "summon"; around: string; facing: Triple } & Summons)
  | { do: "place"; kind: Kind; at: Triple; facing: Triple; count: number; per_row: number };

export type Send = (command: Command) => void;
