// The running program. One frame is asked for at a time, so a slow page skips ticks and delays nobody.
import type { Command } from "../wire/commands";
import { EMPTY_ROSTER, readFrame, readScenery } from "../wire/packets";
import type { Door, Explanation, SceneEvent, Scenery, Sound, Status } from "../wire/packets";
import { Reader } from "../wire/reader";
import type { Feed, Subscription } from "./feed";
import { sceneryLayersAfter, worldAt } from "./world-state";
import type { WorldState, Keyframe } from "./world-state";

const KEPT_KEYFRAMES = 8;
const KEPT_EVENTS = 200;
const KEPT_SOUNDS = 12;
const RETRY_MS = 1000;
/** The display trails the newest frame by this many frames, so that there is always one to move towards. */
const LAG = 1.5;
/** 1/s: how fast the display's clock converges on that lag. */
const PULL = 4;
const GONE = "The program does not answer. If it is started again on this port, the page will go on.";

async function fetchPacket(address: string, signal?: AbortSignal): Promise<Reader> {
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(await response.text());
  return new Reader(new Uint8Array(await response.arrayBuffer()));
}

export class Live implements Feed {
  scenery: Scenery | undefined;
  events: SceneEvent[] = [];
  sounds: Sound[] = [];
  doors: Door[] = [];
  error = "";
  private status: Status = {
    revision: 0,
    run: 0,
    scenery: 0,
    rosterSize: 0,
    layersVersion: 0,
    eventCount: 0,
    soundCount: 0,
    paused: true,
    speed: 1,
    error: "",
  };
  private keyframes: Keyframe[] = [];
  private tick = 0;
  private world: WorldState | undefined;
  private subscription: Subscription = { layers: [], body: undefined };
  private request: AbortController | undefined;
  private isStale = false;
  private retryAt = 0;
  private commands = Promise.resolve();

  /** `showReply` shows the program's answer to a command. */
  constructor(private readonly showReply: (message: string, isError: boolean) => void) {}

  get run(): number {
    return this.status.run;
  }

  get paused(): boolean {
    return this.status.paused;
  }

  get speed(): number {
    return this.status.speed;
  }

  advance(seconds: number, subscription: Subscription): WorldState {
    if (JSON.stringify(subscription) !== JSON.stringify(this.subscription)) {
      this.subscription = subscription;
      this.isStale = true;
      this.request?.abort();
    }
    if (!this.request && performance.now() >= this.retryAt) void this.pull();
    this.runClock(seconds);
    if (this.world?.tick !== this.tick) this.world = worldAt(this.keyframes, this.tick);
    return this.world;
  }

  explanationOf(body: number): Explanation | undefined {
    return (
      this.keyframes.at(-1)?.explanations?.find((explanation) => explanation?.body === body) ?? undefined
    );
  }

  /** Commands go one after another, so that they arrive in the order in which they were given. */
  readonly send = (command: Command): void => {
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(command),
    };
    this.commands = this.commands
      .then(async () => {
        const response = await fetch("command", request);
        const message = await response.text();
        if (message) this.showReply(message, !response.ok);
      })
      .catch(() => this.showReply("The command did not reach the program.", true));
  };

  setPaused(paused: boolean): void {
    this.send({ do: "pause", paused });
  }

  setSpeed(speed: number): void {
    this.send({ do: "speed", speed });
  }

  step(): void {
    this.send({ do: "step" });
  }

  restart(): void {
    this.send({ do: "restart" });
  }

  private runClock(seconds: number): void {
    const newest = this.keyframes.at(-1)?.tick ?? 0;
    const oldest = this.keyframes[0]?.tick ?? 0;
    const gap = (newest - oldest) / Math.max(1, this.keyframes.length - 1);
    let tick = this.tick + seconds * this.speed * (this.scenery?.tickRate ?? 0);
    tick += (newest - LAG * gap - tick) * (1 - Math.exp(-PULL * seconds));
    this.tick =
      this.paused || this.error === GONE ? newest : Math.min(Math.max(tick, this.tick, oldest), newest);
  }

  private query(): string {
    const { revision, run, rosterSize, layersVersion, eventCount, soundCount } = this.status;
    // The program answers at once to a revision that is not its own.
    const query = new URLSearchParams(
      `revision=${this.isStale ? 0 : revision}&run=${run}&roster=${rosterSize}&layersVersion=${layersVersion}&events=${eventCount}`,
    );
    query.set("sounds", String(soundCount));
    for (const layer of this.subscription.layers) query.append("layer", layer);
    if (this.subscription.body !== undefined) query.set("explain", String(this.subscription.body));
    return query.toString();
  }

  private async pull(): Promise<void> {
    const { signal } = (this.request = new AbortController());
    try {
      const frame = readFrame(await fetchPacket(`frame?${this.query()}`, signal));
      const status = frame.status ?? this.status;
      if (status.scenery !== this.status.scenery && status.scenery !== 0)
        this.scenery = readScenery(await fetchPacket("scenery"));
      const hasChanged = this.isStale || status.revision !== this.status.revision;
      this.error = status.error;
      this.isStale = signal.aborted;
      if (hasChanged)
        this.accept(
          {
            ...frame,
            roster: frame.roster ?? this.keyframes.at(-1)?.roster ?? EMPTY_ROSTER,
            layers: frame.layers ?? [],
            sceneryLayers: sceneryLayersAfter(this.keyframes.at(-1), frame),
          },
          status,
        );
    } catch {
      if (signal.aborted) return;
      this.error = GONE;
      this.retryAt = performance.now() + RETRY_MS;
    } finally {
      this.request = undefined;
    }
  }

  private accept(keyframe: Keyframe, status: Status): void {
    if (status.run !== this.status.run) {
      this.keyframes = [];
      this.events = [];
      this.sounds = [];
      this.tick = keyframe.tick;
    }
    this.status = status;
    this.doors = keyframe.doors ?? this.doors;
    this.keyframes = [...this.keyframes.filter(({ tick }) => tick < keyframe.tick), keyframe].slice(
      -KEPT_KEYFRAMES,
    );
    if (keyframe.events?.length) this.events = [...this.events, ...keyframe.events].slice(-KEPT_EVENTS);
    if (keyframe.sounds) this.sounds = [...this.sounds, ...keyframe.sounds].slice(-KEPT_SOUNDS);
    this.world = undefined;
  }
}
