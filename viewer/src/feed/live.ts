// The running program. One frame is asked for at a time, so a slow page skips ticks and delays nobody.
import type { Command } from "../wire/commands";
import { NO_CAST, readFrame, readScenery } from "../wire/packets";
import type { Door, Note, SceneEvent, Scenery, Sound, Status } from "../wire/packets";
import { Reader } from "../wire/reader";
import type { Feed, Interest } from "./feed";
import { fixturesAfter, momentAt } from "./moment";
import type { Moment, Still } from "./moment";

const KEPT_STILLS = 8;
const KEPT_EVENTS = 200;
const KEPT_SOUNDS = 12;
const RETRY_MS = 1000;
/** The picture trails the newest frame by this many frames, so that there is always one to move towards. */
const LAG = 1.5;
/** 1/s: how firmly the picture's clock is pulled to that place. */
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
    take: 0,
    scenery: 0,
    castSize: 0,
    edition: 0,
    eventCount: 0,
    soundCount: 0,
    paused: true,
    speed: 1,
    error: "",
  };
  private stills: Still[] = [];
  private tick = 0;
  private moment: Moment | undefined;
  private interest: Interest = { layers: [], body: undefined };
  private request: AbortController | undefined;
  private isStale = false;
  private retryAt = 0;
  private commands = Promise.resolve();

  /** `tell` shows the program's answer to a command. */
  constructor(private readonly tell: (message: string, isError: boolean) => void) {}

  get take(): number {
    return this.status.take;
  }

  get paused(): boolean {
    return this.status.paused;
  }

  get speed(): number {
    return this.status.speed;
  }

  advance(seconds: number, interest: Interest): Moment {
    if (JSON.stringify(interest) !== JSON.stringify(this.interest)) {
      this.interest = interest;
      this.isStale = true;
      this.request?.abort();
    }
    if (!this.request && performance.now() >= this.retryAt) void this.pull();
    this.runClock(seconds);
    if (this.moment?.tick !== this.tick) this.moment = momentAt(this.stills, this.tick);
    return this.moment;
  }

  noteOn(body: number): Note | undefined {
    return this.stills.at(-1)?.notes?.find((note) => note?.body === body) ?? undefined;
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
        if (message) this.tell(message, !response.ok);
      })
      .catch(() => this.tell("The command did not reach the program.", true));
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
    const newest = this.stills.at(-1)?.tick ?? 0;
    const oldest = this.stills[0]?.tick ?? 0;
    const gap = (newest - oldest) / Math.max(1, this.stills.length - 1);
    let tick = this.tick + seconds * this.speed * (this.scenery?.tickRate ?? 0);
    tick += (newest - LAG * gap - tick) * (1 - Math.exp(-PULL * seconds));
    this.tick =
      this.paused || this.error === GONE ? newest : Math.min(Math.max(tick, this.tick, oldest), newest);
  }

  private query(): string {
    const { revision, take, castSize, edition, eventCount, soundCount } = this.status;
    // The program answers at once to a revision that is not its own.
    const query = new URLSearchParams(
      `revision=${this.isStale ? 0 : revision}&take=${take}&cast=${castSize}&edition=${edition}&events=${eventCount}`,
    );
    query.set("sounds", String(soundCount));
    for (const layer of this.interest.layers) query.append("layer", layer);
    if (this.interest.body !== undefined) query.set("explain", String(this.interest.body));
    return query.toString();
  }

  private async pull(): Promise<void> {
    const { signal } = (this.request = new AbortController());
    try {
      const frame = readFrame(await fetchPacket(`frame?${this.query()}`, signal));
      const status = frame.status ?? this.status;
      if (status.scenery !== this.status.scenery && status.scenery !== 0)
        this.scenery = readScenery(await fetchPacket("scenery"));
      const isNews = this.isStale || status.revision !== this.status.revision;
      this.error = status.error;
      this.isStale = signal.aborted;
      if (isNews)
        this.accept(
          {
            ...frame,
            cast: frame.cast ?? this.stills.at(-1)?.cast ?? NO_CAST,
            layers: frame.layers ?? [],
            fixtures: fixturesAfter(this.stills.at(-1), frame),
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

  private accept(still: Still, status: Status): void {
    if (status.take !== this.status.take) {
      this.stills = [];
      this.events = [];
      this.sounds = [];
      this.tick = still.tick;
    }
    this.status = status;
    this.doors = still.doors ?? this.doors;
    this.stills = [...this.stills.filter(({ tick }) => tick < still.tick), still].slice(-KEPT_STILLS);
    if (still.events?.length) this.events = [...this.events, ...still.events].slice(-KEPT_EVENTS);
    if (still.sounds) this.sounds = [...this.sounds, ...still.sounds].slice(-KEPT_SOUNDS);
    this.moment = undefined;
  }
}
