// A recording that is held in the page itself.
import { EMPTY_ROSTER, readFrame, readLayers, readScenery } from "../wire/packets";
import type { Layer, Explanation, SceneEvent, Scenery, Sound } from "../wire/packets";
import { Reader } from "../wire/reader";
import type { Feed } from "./feed";
import { sceneryLayersAfter, lastAt, worldAt } from "./world-state";
import type { WorldState, Keyframe } from "./world-state";

async function decompress(base64: string): Promise<Reader> {
  const text = atob(base64);
  const deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Reader(new Uint8Array(await new Response(stream).arrayBuffer()));
}

function readOverlays(reader: Reader): Map<number, Layer[]> {
  const byTick = new Map<number, Layer[]>();
  while (!reader.isDone) {
    const { tick, layers } = reader.line() as { tick: number; layers: string[] };
    byTick.set(tick, readLayers(reader, layers));
  }
  return byTick;
}

export class Replay implements Feed {
  readonly scenery: Scenery;
  readonly run = 0;
  readonly error = "";
  readonly events: SceneEvent[] = [];
  readonly sounds: Sound[] = [];
  /** Later than 0 in a run that was resumed. */
  readonly firstTick: number;
  readonly lastTick: number;
  readonly hash: string;
  paused = false;
  speed = 1;
  private readonly keyframes: Keyframe[] = [];
  private readonly explanations: { tick: number; explanation: Explanation }[][] = [];
  private tick = 0;
  private world: WorldState | undefined;

  static async open(recording: string): Promise<Replay> {
    const [frames, explanations, overlays] = await Promise.all(recording.split(" ").map(decompress));
    if (!frames || !explanations || !overlays) throw new Error("The recording is cut short.");
    return new Replay(frames, explanations, readOverlays(overlays));
  }

  private constructor(reader: Reader, explanations: Reader, overlays: Map<number, Layer[]>) {
    this.scenery = readScenery(reader);
    const steps: number[] = [];
    while (!reader.isDone) {
      const frame = readFrame(reader);
      const last = this.keyframes.at(-1);
      // Poses are stored as differences of differences.
      for (let i = 0; i < frame.poses.length; i++) {
        const step = (steps[i] ?? 0) + (frame.poses[i] ?? 0);
        steps[i] = step;
        frame.poses[i] = (last?.poses[i] ?? 0) + step;
      }
      const roster = frame.roster ?? last?.roster ?? EMPTY_ROSTER;
      this.keyframes.push({
        ...frame,
        roster,
        layers: overlays.get(frame.tick) ?? last?.layers ?? [],
        sceneryLayers: sceneryLayersAfter(last, frame),
        formations: frame.formations ?? last?.formations,
        graceEnds: frame.graceEnds ?? last?.graceEnds,
      });
      for (const event of frame.events ?? []) this.events.push(event);
      this.sounds.push(...(frame.sounds ?? []));
    }
    while (!explanations.isDone) {
      const changes = explanations.line() as { tick: number; notes: (Explanation | null)[] };
      for (const explanation of changes.notes) {
        if (explanation)
          (this.explanations[explanation.body] ??= []).push({ tick: changes.tick, explanation });
      }
    }
    this.firstTick = this.keyframes[0]?.tick ?? 0;
    this.tick = this.firstTick;
    this.lastTick = this.keyframes.at(-1)?.tick ?? 0;
    this.hash = this.keyframes.at(-1)?.hash ?? "";
  }

  advance(seconds: number): WorldState {
    if (!this.paused) this.seek(this.tick + seconds * this.speed * this.scenery.tickRate);
    if (this.tick === this.lastTick) this.paused = true;
    if (this.world?.tick !== this.tick) this.world = worldAt(this.keyframes, this.tick);
    return this.world;
  }

  explanationOf(body: number): Explanation | undefined {
    const history = this.explanations[body] ?? [];
    return history[lastAt(history, this.tick)]?.explanation;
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
