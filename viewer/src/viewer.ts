// Joins a feed to the canvas, the controls and the panels.
import { Commander } from "./control/commander";
import type { Desk } from "./control/desk";
import { Keyboard } from "./control/keyboard";
import { listenToMouse } from "./control/mouse";
import { Selection } from "./control/selection";
import { View } from "./draw/view";
import type { Feed } from "./feed/feed";
import { Live } from "./feed/live";
import { momentAt } from "./feed/moment";
import type { Moment } from "./feed/moment";
import { Replay } from "./feed/replay";
import { Banners } from "./panels/banners";
import { DisplayPanel } from "./panels/display";
import { byId, onClick, setText } from "./panels/dom";
import { doorList } from "./panels/doors";
import { EventLog } from "./panels/events";
import { formationCards, summonsForm } from "./panels/formations";
import { counted, updateInspector } from "./panels/inspector";
import { showError, showGrace } from "./panels/notices";
import { orderButtons } from "./panels/orders";
import { Standards } from "./panels/standards";
import { showTeams } from "./panels/teams";
import { timeline } from "./panels/timeline";
import { transport } from "./panels/transport";
import { speech } from "./speech/speech";
import type { Scenery } from "./wire/packets";

export class Viewer implements Desk {
  readonly view = new View(byId("canvas") as HTMLCanvasElement);
  readonly selection = new Selection();
  readonly commander: Commander | undefined;
  moment: Moment = momentAt([], 0);
  private readonly keyboard: Keyboard;
  private readonly display = new DisplayPanel(this.view);
  private readonly banners = new Banners(this);
  private readonly standards = new Standards(this);
  private readonly log = new EventLog();
  private readonly updates: (() => void)[] = [];
  private scenery: Scenery | undefined;
  private take = 0;
  private drawn: unknown[] = [];

  constructor(readonly feed: Feed) {
    if (feed instanceof Live)
      this.commander = new Commander(feed, this.view, this.selection, () => this.moment);
    this.keyboard = new Keyboard(this);
    listenToMouse(this);
    this.updates.push(transport(this), formationCards(this), speech(this));
    if (this.commander)
      this.updates.push(
        orderButtons(this.commander),
        doorList(this.commander),
        summonsForm(this, this.commander),
      );
    if (feed instanceof Replay) this.updates.push(timeline(this, feed));
    onClick("keys", () => byId("help").toggleAttribute("hidden"));
  }

  advance(seconds: number): void {
    const { feed, selection } = this;
    this.moment = feed.advance(seconds, { layers: this.display.layers, body: selection.inspected });
    if (feed.take !== this.take) selection.choose([]);
    this.take = feed.take;
    if (feed.scenery && feed.scenery !== this.scenery) this.setScenery(feed.scenery);
    this.keyboard.advance(seconds);
    showError(feed.error);
    for (const update of this.updates) update();

    // A still picture costs nothing.
    const state = [this.moment, selection.version, this.view.camera.version];
    if (this.view.isDirty || state.some((part, i) => part !== this.drawn[i])) this.draw();
    this.drawn = state;
  }

  private setScenery(scenery: Scenery): void {
    this.scenery = scenery;
    this.display.fit(this.view.setScenery(scenery, this.moment));
    document.title = `${scenery.title} – Maniple`;
    setText(byId("title"), scenery.title);
  }

  private draw(): void {
    const { moment, scenery } = this;
    const ownFixtures = scenery?.fixtures ?? [];
    this.display.offer(
      [...(scenery?.layers ?? []), ...moment.layers, ...ownFixtures].map(({ name }) => name),
      [...moment.fixtures, ...ownFixtures].map(({ name }) => name),
    );
    this.view.draw(moment, this.selection.bodiesIn(moment), this.display.layers);
    this.banners.update();
    this.standards.update();
    showTeams(moment.teams);
    this.log.update(this.feed.events, moment.tick, scenery?.tickRate ?? 1);
    updateInspector(this);
    showGrace(moment.grace / (scenery?.tickRate ?? 1));
    const bodies = counted(moment.bodies.filter(Boolean).length, "body", "bodies");
    setText(byId("census"), `${bodies}, ${counted(moment.squads.length, "squad", "squads")}`);
  }
}
