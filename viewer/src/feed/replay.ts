// A recording that is held in the page itself.
import { NO_CAST, readFrame, readLayers, readScenery } from "../wire/packets";
import type { Layer, Note, SceneEvent, Scenery, Sound } from "../wire/packets";
import { Reader } from "../wire/reader";
import type { Feed } from "./feed";
import { fixturesAfter, lastAt, momentAt } from "./moment";
import type { Moment, Still } from "./moment";

async function unpack(base64: string): Promise<Reader> {
  const text = atob(base64);
  const deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Reader(new Uint8Array(await new Response(stream).arrayBuffer()));
}

function readSketches(reader: Reader): Map<number, Layer[]> {
  const byTick = new Map<number, Layer[]>();
  while (!reader.isDone) {
    const { tick, layers } = reader.line() as { tick: number; layers: string[] };
    byTick.set(tick, readLayers(reader, layers));
  }
  return byTick;
}

export class Replay implements Feed {
  readonly scenery: Scenery;
  readonly take = 0;
  readonly error = "";
  readonly events: SceneEvent[] = [];
  readonly sounds: Sound[] = [];
  /** Later than 0 in a run that was resumed. */
  readonly firstTick: number;
  readonly lastTick: number;
  readonly hash: string;
  paused = false;
  speed = 1;
  private readonly stills: Still[] = [];
  private readonly notes: { tick: number; note: Note }[][] = [];
  private tick = 0;
  private moment: Moment | undefined;

  static async open(recording: string): Promise<Replay> {
    const [frames, notes, sketches] = await Promise.all(recording.split(" ").map(unpack));
    if (!frames || !notes || !sketches) throw new Error("The recording is cut short.");
    return new Replay(frames, notes, readSketches(sketches));
  }

  private constructor(reader: Reader, notes: Reader, sketches: Map<number, Layer[]>) {
    this.scenery = readScenery(reader);
    const steps: number[] = [];
    while (!reader.isDone) {
      const frame = readFrame(reader);
      const last = this.stills.at(-1);
      // Poses are stored as differences of differences.
      for (let i = 0; i < frame.poses.length; i++) {
        const step = (steps[i] ?? 0) + (frame.poses[i] ?? 0);
        steps[i] = step;
        frame.poses[i] = (last?.poses[i] ?? 0) + step;
      }
      const cast = frame.cast ?? last?.cast ?? NO_CAST;
      this.stills.push({
        ...frame,
        cast,
        layers: sketches.get(frame.tick) ?? last?.layers ?? [],
        fixtures: fixturesAfter(last, frame),
        formations: frame.formations ?? last?.formations,
        graceEnds: frame.graceEnds ?? last?.graceEnds,
      });
      for (const event of frame.events ?? []) this.events.push(event);
      this.sounds.push(...(frame.sounds ?? []));
    }
    while (!notes.isDone) {
      const changes = notes.line() as { tick: number; notes: (Note | null)[] };
      for (const note of changes.notes) {
        if (note) (this.notes[note.body] ??= []).push({ tick: changes.tick, note });
      }
    }
    this.firstTick = this.stills[0]?.tick ?? 0;
    this.tick = this.firstTick;
    this.lastTick = this.stills.at(-1)?.tick ?? 0;
    this.hash = this.stills.at(-1)?.hash ?? "";
  }

  advance(seconds: number): Moment {
    if (!this.paused) this.seek(this.tick + seconds * this.speed * this.scenery.tickRate);
    if (this.tick === this.lastTick) this.paused = true;
    if (this.moment?.tick !== this.tick) this.moment = momentAt(this.stills, this.tick);
    return this.moment;
  }

  noteOn(body: number): Note | undefined {
    const history = this.notes[body] ?? [];
    return history[lastAt(history, this.tick)]?.note;
  }

  seek(tick: number): void {
    this.tick = Math.min(Math.max(tick, this.firstTick), this.lastTick);
  }

  setPaused(paused: boolean): void {
    if (!paused && this.tick === this.lastTick) this.restart();
    this.paused = paused;
  }

  setSpeed(speed: number): void {
    this.speed = speed;
  }

  step(ticks = 1): void {
    this.paused = true;
    this.seek(Math.floor(this.tick) + ticks);
  }

  restart(): void {
    this.seek(0);
  }
}
