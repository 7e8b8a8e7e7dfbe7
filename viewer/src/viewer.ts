// Joins a feed to the canvas, the controls and the panels.
import { Controller } from "./control/controller";
import type { ViewerContext } from "./control/context";
import { Keyboard } from "./control/keyboard";
import { listenToMouse } from "./control/mouse";
import { Selection } from "./control/selection";
import { View } from "./draw/view";
import type { Feed } from "./feed/feed";
import { Live } from "./feed/live";
import { worldAt } from "./feed/world-state";
import type { WorldState } from "./feed/world-state";
import { Replay } from "./feed/replay";
import { showAlerts } from "./panels/alerts";
import { NameLabels } from "./panels/name-labels";
import { DisplayPanel } from "./panels/display";
import { byId, onClick, setText } from "./panels/dom";
import { doorList } from "./panels/doors";
import { EventLog } from "./panels/events";
import { formationCards, summonsForm } from "./panels/formations";
import { counted, updateInspector } from "./panels/inspector";
import { showError, showGrace } from "./panels/notices";
import { orderButtons } from "./panels/orders";
import { SquadFlags } from "./panels/squad-flags";
import { showTeams } from "./panels/teams";
import { timeline } from "./panels/timeline";
import { playbackControls } from "./panels/playback";
import { speech } from "./speech/speech";
import type { Scenery } from "./wire/packets";

export class Viewer implements ViewerContext {
  readonly view = new View(byId("canvas") as HTMLCanvasElement);
  readonly selection = new Selection();
  readonly controller: Controller | undefined;
  world: WorldState = worldAt([], 0);
  private readonly keyboard: Keyboard;
  private readonly display = new DisplayPanel(this.view);
  private readonly labels = new NameLabels(this);
  private readonly squadFlags = new SquadFlags(this);
  private readonly log = new EventLog();
  private readonly updates: (() => void)[] = [];
  private scenery: Scenery | undefined;
  private run = 0;
  private drawn: unknown[] = [];

  constructor(readonly feed: Feed) {
    if (feed instanceof Live)
      this.controller = new Controller(feed, this.view, this.selection, () => this.world);
    this.keyboard = new Keyboard(this);
    listenToMouse(this);
    this.updates.push(playbackControls(this), formationCards(this), speech(this));
    if (this.controller)
      this.updates.push(
        orderButtons(this, this.controller),
        doorList(this.controller),
        summonsForm(this, this.controller),
      );
    if (feed instanceof Replay) this.updates.push(timeline(this, feed));
    onClick("keys", () => byId("help").toggleAttribute("hidden"));
  }

  advance(seconds: number): void {
    const { feed, selection } = this;
    this.world = feed.advance(seconds, { layers: this.display.layers, body: selection.inspected });
    if (feed.run !== this.run) selection.choose([]);
    this.run = feed.run;
    if (feed.scenery && feed.scenery !== this.scenery) this.setScenery(feed.scenery);
    this.keyboard.advance(seconds);
    showError(feed.error);
    for (const update of this.updates) update();

    // Nothing is drawn while nothing changes.
    const state = [this.world, selection.version, this.view.camera.version];
    if (this.view.isDirty || state.some((part, i) => part !== this.drawn[i])) this.draw();
    this.drawn = state;
  }

  private setScenery(scenery: Scenery): void {
    this.scenery = scenery;
    this.display.fit(this.view.setScenery(scenery, this.world));
    document.title = `${scenery.title} – Maniple`;
    setText(byId("title"), scenery.title);
  }

  private draw(): void {
    const { world, scenery } = this;
    const levelLayers = scenery?.sceneryLayers ?? [];
    this.display.offer(
      [...(scenery?.layers ?? []), ...world.layers, ...levelLayers].map(({ name }) => name),
      [...world.sceneryLayers, ...levelLayers].map(({ name }) => name),
    );
    this.view.draw(world, this.selection.bodiesIn(world), this.display.layers);
    this.labels.update();
    this.squadFlags.update();
    showAlerts(this);
    showTeams(world.teams);
    this.log.update(this.feed.events, world.tick, scenery?.tickRate ?? 1);
    updateInspector(this);
    showGrace(world.grace / (scenery?.tickRate ?? 1));
    const bodies = counted(world.bodies.filter(Boolean).length, "body", "bodies");
    setText(byId("census"), `${bodies}, ${counted(world.squads.length, "squad", "squads")}`);
  }
}
