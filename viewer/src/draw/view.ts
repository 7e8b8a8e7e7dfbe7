// The canvas: what is drawn on it, and what lies under a point of it.
import * as three from "three";
import type { Body, WorldState, Point } from "../feed/world-state";
import type { Door, Scenery } from "../wire/packets";
import { TacticalCamera } from "./camera";
import { Crowd } from "./crowd";
import { Lighting } from "./lighting";
import { SceneryLayers, distanceTo } from "./scenery-layers";
import { LevelView, STENCIL_ZERO } from "./level";
import { drawLayers } from "./overlays";
import { ShapeBatch } from "./shape-batch";
import { Postures } from "./postures";
import { Shields } from "./shields";

/** CSS pixels from the top left. */
export interface Pixel {
  x: number;
  y: number;
}

const UNCUT = 1e6;
/** The switch of this layer shows solid panels in its place, which are exact at every tick of a replay. */
const SHIELDS = "shields";

export class View {
  readonly camera = new TacticalCamera();
  private readonly cut = new three.Plane(new three.Vector3(0, -1, 0), UNCUT);
  /** For the order that is being dragged out. */
  readonly preview = new ShapeBatch(this.cut);
  /** Set it when something has changed that `draw` is not given. */
  isDirty = true;
  private level: LevelView | undefined;
  private scenery: Scenery | undefined;
  private readonly renderer: three.WebGLRenderer;
  private readonly scene = new three.Scene();
  private readonly lighting = new Lighting();
  private readonly crowd = new Crowd();
  private readonly shields = new Shields();
  private readonly levelLayers = new ShapeBatch(this.cut);
  private readonly worldLayers = new ShapeBatch(this.cut);
  private readonly sceneryLayers = new SceneryLayers(this.cut);
  private readonly size = new three.Vector2(1, 1);
  private drawnLevelLayers: string | undefined;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new three.WebGLRenderer({ canvas, antialias: true, alpha: true, stencil: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.type = three.PCFSoftShadowMap;
    this.renderer.toneMapping = three.NeutralToneMapping;
    this.renderer.localClippingEnabled = true;
    this.scene.add(
      this.lighting,
      this.crowd,
      this.shields,
      this.levelLayers,
      this.worldLayers,
      this.sceneryLayers,
      this.preview,
    );
    this.resize();
    addEventListener("resize", () => this.resize());
    canvas.addEventListener("webglcontextrestored", () => (this.isDirty = true));
  }

  /** Gives the level's bounds. The camera stays where it is unless they are new. */
  setScenery(scenery: Scenery, world: WorldState): three.Box3 {
    const old = this.level;
    old?.dispose();
    this.scenery = scenery;
    this.level = new LevelView(scenery);
    this.scene.add(this.level);
    this.drawnLevelLayers = undefined;
    this.sceneryLayers.show([], this.level.bounds);
    this.isDirty = true;
    if (!old?.bounds.equals(this.level.bounds)) this.frameAll(world);
    return this.level.bounds;
  }

  /** Shows the whole level, or of one that is far larger than its crowd, the crowd. */
  frameAll(world: WorldState): void {
    if (!this.level) return;
    const crowd = new three.Box3();
    for (const body of world.bodies) if (body) crowd.expandByPoint(new three.Vector3().copy(body));
    const box = this.level.bounds.clone();
    box.max.y = box.min.y = this.level.ground;
    if (!crowd.isEmpty()) {
      box.union(crowd).intersect(crowd.expandByScalar(60));
    }
    this.camera.frame(box);
  }

  cutAt(height: number): void {
    this.cut.constant = Math.min(height, UNCUT);
    this.level?.cutAt(height);
    this.isDirty = true;
  }

  readonly shows = (body: Body | undefined): body is Body =>
    body !== undefined && body.y <= this.cut.constant;

  draw(world: WorldState, selected: readonly Body[], layers: readonly string[]): void {
    this.isDirty = false;
    if (!this.scenery || !this.level) return;
    const isOn = ({ name }: { name: string }) => layers.includes(name);
    if (this.drawnLevelLayers !== layers.join("\n"))
      drawLayers(this.levelLayers, this.scenery.layers.filter(isOn), []);
    this.drawnLevelLayers = layers.join("\n");
    const drawn = world.layers.filter((layer) => isOn(layer) && layer.name !== SHIELDS);
    drawLayers(this.worldLayers, drawn, world.bodies);
    this.sceneryLayers.show(
      [...this.scenery.sceneryLayers, ...world.sceneryLayers].filter(isOn),
      this.level.bounds,
    );
    const { tickRate } = this.scenery;
    const shielded = layers.includes(SHIELDS) ? world.formations : [];
    const bodies = this.shields.show(shielded, world.bodies.filter(this.shows));
    const all = [...bodies, ...world.dead.filter(this.shows)];
    this.crowd.show(all, selected.filter(this.shows), new Postures(world, tickRate), this.camera.position);
    this.lighting.follow(this.camera, this.level.bounds);
    this.renderer.state.buffers.stencil.setClear(STENCIL_ZERO);
    this.renderer.render(this.scene, this.camera);
  }

  /** Where a point, raised by `above` metres, appears; undefined if it is behind the camera. */
  pixelOf({ x, y, z }: Point, above = 0): Pixel | undefined {
    const seen = new three.Vector3(x, y + above, z).project(this.camera);
    if (Math.abs(seen.z) > 1) return undefined;
    return { x: ((1 + seen.x) * this.size.x) / 2, y: ((1 - seen.y) * this.size.y) / 2 };
  }

  groundAt(pixel: Pixel): Point | undefined {
    const raycaster = this.rayThrough(pixel);
    const [level, added] = [this.level?.hit(raycaster), this.sceneryLayers.hit(raycaster)];
    const away = (point?: three.Vector3) => point?.distanceTo(raycaster.ray.origin) ?? Infinity;
    return away(added) < away(level) ? added : level;
  }

  /** The nearest door under the pixel, unless the level hides it there. */
  doorAt(pixel: Pixel, doors: readonly Door[]): Door | undefined {
    const { ray } = this.rayThrough(pixel);
    const ground = this.groundAt(pixel);
    let nearest = ground ? ray.origin.distanceTo(ground) : Infinity;
    let found: Door | undefined;
    for (const door of doors) {
      const away = distanceTo(door, ray, this.cut.constant);
      if (away < nearest) [nearest, found] = [away, door];
    }
    return found;
  }

  /** Where the pixel's ray meets the level plane at a height. */
  planeAt(pixel: Pixel, height: number): Point | undefined {
    const plane = new three.Plane(new three.Vector3(0, -1, 0), height);
    return this.rayThrough(pixel).ray.intersectPlane(plane, new three.Vector3()) ?? undefined;
  }

  private rayThrough({ x, y }: Pixel): three.Raycaster {
    const raycaster = new three.Raycaster();
    raycaster.setFromCamera(
      new three.Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y),
      this.camera,
    );
    return raycaster;
  }

  private resize(): void {
    this.size.set(Math.max(1, innerWidth), Math.max(1, innerHeight));
    this.renderer.setDrawingBufferSize(this.size.x, this.size.y, Math.min(devicePixelRatio, 2));
    this.camera.aspect = this.size.x / this.size.y;
    this.camera.settle();
  }
}
