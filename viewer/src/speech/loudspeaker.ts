// Plays each line from where its speaker stands, as the camera hears it.
import { Vector3 } from "three";
import type { TacticalCamera } from "../draw/camera";
import type { Feed } from "../feed/feed";
import type { Point, SceneEvent, Sound } from "../wire/packets";
import type { Line } from "./lines";

/** Seconds by which a sound may stray from the picture before it is started again at the right place. */
const DRIFT = 0.5;
/** Three voices at this strength cannot clip. */
const STRENGTH = 1 / 3;
/** The ear is this share of the way from what the camera looks at to the camera, so that the sides are wide. */
const EAR = 0.25;

interface Playing {
  source: AudioBufferSourceNode;
  panner: PannerNode;
  /** The context's time at which the line would have begun. */
  began: number;
}

export class Loudspeaker {
  isMuted = false;
  private context: AudioContext | undefined;
  private readonly playing = new Map<SceneEvent, Playing>();

  constructor() {
    // A browser lets a page sound only once it has been touched.
    for (const gesture of ["pointerup", "keydown"])
      addEventListener(gesture, () => void this.context?.resume());
  }

  /** Whether a line is going unheard for want of a click or a key. */
  get isBlocked(): boolean {
    return this.context?.state === "suspended";
  }

  update(lines: readonly Line[], feed: Feed, camera: TacticalCamera): void {
    const heard = this.isMuted || feed.paused || feed.speed !== 1 ? [] : lines;
    if (heard.length > 0) this.context ??= new AudioContext();
    const { context } = this;
    if (!context) return;
    for (const [event, { source, began }] of this.playing) {
      const line = heard.find((each) => each.event === event);
      if (line && Math.abs(context.currentTime - began - line.elapsed) <= DRIFT) continue;
      source.stop();
      this.playing.delete(event);
    }
    if (context.state !== "running") return;
    for (const { event, elapsed, body } of heard) {
      const sound = feed.sounds.find(({ tick, who }) => tick === event.tick && who === event.who);
      if (!sound) continue;
      const playing = this.playing.get(event) ?? start(context, sound, elapsed);
      this.playing.set(event, playing);
      if (body) place(playing.panner, body, camera);
    }
  }
}

function start(context: AudioContext, { samples, rate }: Sound, elapsed: number): Playing {
  const buffer = context.createBuffer(1, samples.length, rate);
  buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => (sample / 128) * STRENGTH));
  const source = new AudioBufferSourceNode(context, { buffer });
  const panner = new PannerNode(context);
  source.connect(panner).connect(context.destination);
  // A line that is only a frame or two late keeps its first syllable.
  const offset = elapsed < DRIFT / 2 ? 0 : elapsed;
  source.start(0, offset);
  return { source, panner, began: context.currentTime - offset };
}

/** In the camera's own axes, which are those of a listener that has not been moved. */
function place(panner: PannerNode, { x, y, z }: Point, camera: TacticalCamera): void {
  const seen = new Vector3(x, y, z).applyMatrix4(camera.matrixWorldInverse);
  panner.refDistance = 2 * EAR * camera.distance;
  panner.positionX.value = seen.x;
  panner.positionY.value = seen.y;
  panner.positionZ.value = seen.z + (1 - EAR) * camera.distance;
}
