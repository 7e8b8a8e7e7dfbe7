// How many of each team are standing, and the balance between them.
import { teamColour } from "../draw/palette";
import type { Team } from "../feed/world-state";
import { byId, make } from "./dom";

const MOST_LISTED = 8;

export function showTeams(teams: readonly Team[]): void {
  const coloured = (element: HTMLElement, { number, standing }: Team) => {
    element.style.cssText = `--colour:${teamColour(number).getStyle()};--standing:${standing}`;
    return element;
  };
  const row = (team: Team) => {
    const counts = [team.standing, team.standing + team.fallen].map((count) => count.toLocaleString("en"));
    const name = coloured(make("span", "dotted", team.name), team);
    return make("li", "row", name, make("span", "quiet", counts.join(" of ")));
  };
  byId("teams").hidden = teams.length === 0;
  byId("balance").replaceChildren(...teams.map((team) => coloured(make("i", ""), team)));
  byId("team-list").replaceChildren(...teams.slice(0, MOST_LISTED).map(row));
}
