// The level's geometry, and the cut through it.
import * as three from "three";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { MILLIMETRE } from "../wire/packets";
import type { Scenery } from "../wire/packets";
import { DRAW_ORDER } from "./render-order";
import { levelMaterial } from "./level-material";

/** What the stencil buffer is cleared to, so that a count can go either way. */
export const STENCIL_ZERO = 128;
const MOST_OUTLINED = 100_000;
/** Metres. A level that goes deeper than this below its main floor is taken for an interior. */
const THICKEST_GROUND = 2;
const CREASE_DEGREES = 35;

/** The height at which there is the most level floor, and whether there is more of gentle slopes than of floor. */
function measureGround(positions: Float32Array, corners: Int32Array): { ground: number; isRolling: boolean } {
  const areas = new Map<number, number>();
  let slopesLessFloors = 0;
  const face = new three.Triangle();
  const normal = new three.Vector3();
  for (let i = 0; i < corners.length; i += 3) {
    [face.a, face.b, face.c].forEach((corner, k) => corner.fromArray(positions, 3 * (corners[i + k] ?? 0)));
    const { y } = face.getNormal(normal);
    if (y > 0.707) slopesLessFloors += y < 0.99999 ? face.getArea() : -face.getArea();
    if (y < 0.99) continue;
    const height = Math.round(face.a.y * 20) / 20;
    areas.set(height, (areas.get(height) ?? 0) + face.getArea());
  }
  const [ground] = [...areas].reduce((most, next) => (next[1] > most[1] ? next : most), [0, 0]);
  return { ground, isRolling: slopesLessFloors > 0 };
}

export class LevelView extends three.Group {
  readonly bounds = new three.Box3();
  readonly ground: number;
  private readonly plane = new three.Plane(new three.Vector3(0, -1, 0), 0);
  private readonly surface: three.Mesh;
  private readonly cap = new three.Group();
  private readonly resources: { dispose(): void }[] = [];

  constructor({ vertices, corners, glass, smoke, sceneryLayers }: Scenery) {
    super();
    const positions = Float32Array.from(vertices, (length) => length * MILLIMETRE);
    const geometry = this.own(new three.BufferGeometry());
    geometry.setAttribute("position", new three.BufferAttribute(positions, 3));
    geometry.setIndex(new three.BufferAttribute(new Uint32Array(corners), 1));
    const { ground, isRolling } = measureGround(positions, corners);
    // Even where the shading is flat, shadows are looked up a little way along the normal.
    const faces = this.own(geometry.toNonIndexed());
    faces.computeVertexNormals();
    if (isRolling) toCreasedNormals(faces, three.MathUtils.degToRad(CREASE_DEGREES));
    this.bounds.setFromArray(positions);
    this.ground = ground;

    const isOutdoors = this.ground - this.bounds.min.y <= THICKEST_GROUND;
    this.surface = new three.Mesh(faces, this.clipped(levelMaterial(this.ground, isOutdoors, isRolling)));
    this.surface.castShadow = this.surface.receiveShadow = true;
    this.add(this.surface, this.cap);
    // A tile grid's floor is rectangles that share no whole sides, so each of them would be outlined.
    const isTileGrid = sceneryLayers.length > 0;
    if (corners.length / 3 <= MOST_OUTLINED && !isTileGrid) {
      const style = new three.LineBasicMaterial({ color: "#1d1812", transparent: true, opacity: 0.22 });
      this.add(
        new three.LineSegments(
          this.own(new three.EdgesGeometry(geometry, CREASE_DEGREES)),
          this.clipped(style),
        ),
      );
    }
    this.addPanes(geometry, glass, "#82c8ff", 0.3);
    this.addPanes(geometry, smoke, "#bebec8", 0.5);
    this.buildCap(geometry);
    this.cutAt(Infinity);
  }

  cutAt(height: number): void {
    this.cap.visible = height < this.bounds.max.y;
    this.plane.constant = Math.min(height, this.bounds.max.y + 1);
  }

  /** The first point of the ray on what is left of the level. */
  hit(raycaster: three.Raycaster): three.Vector3 | undefined {
    return raycaster.intersectObject(this.surface).find(({ point }) => point.y <= this.plane.constant)?.point;
  }

  dispose(): void {
    this.removeFromParent();
    for (const resource of this.resources) resource.dispose();
  }

  /** Triangles that can be seen through, or walked through. A click passes them too. */
  private addPanes(level: three.BufferGeometry, corners: Int32Array, color: string, opacity: number): void {
    if (corners.length === 0) return;
    const geometry = this.own(new three.BufferGeometry());
    geometry.setAttribute("position", level.getAttribute("position"));
    geometry.setIndex(new three.BufferAttribute(new Uint32Array(corners), 1));
    const tint = { color, opacity, transparent: true, depthWrite: false, side: three.DoubleSide };
    this.add(new three.Mesh(geometry, this.clipped(new three.MeshBasicMaterial(tint))));
  }

  /** Fills cut walls: a ray that leaves more solids than it enters began inside one. */
  private buildCap(geometry: three.BufferGeometry): void {
    const counting = { colorWrite: false, depthWrite: false, depthTest: false, stencilWrite: true };
    for (const [side, stencilZPass] of [
      [three.BackSide, three.IncrementStencilOp],
      [three.FrontSide, three.DecrementStencilOp],
    ] as const) {
      const counter = new three.Mesh(
        geometry,
        this.clipped(new three.MeshBasicMaterial({ ...counting, side, stencilZPass })),
      );
      counter.renderOrder = DRAW_ORDER.capCount;
      this.cap.add(counter);
    }
    const size = this.bounds.getSize(new three.Vector3());
    const centre = this.bounds.getCenter(new three.Vector3());
    const lid = new three.Mesh(
      this.own(
        new three.PlaneGeometry(size.x, size.z).rotateX(-Math.PI / 2).translate(centre.x, 0, centre.z),
      ),
      this.own(
        new three.MeshBasicMaterial({
          color: "#625c55",
          stencilWrite: true,
          stencilFunc: three.LessStencilFunc,
          stencilRef: STENCIL_ZERO,
        }),
      ),
    );
    lid.renderOrder = DRAW_ORDER.cap;
    lid.frustumCulled = false;
    lid.onBeforeRender = () => lid.matrixWorld.makeTranslation(0, this.plane.constant, 0);
    this.cap.add(lid);
  }

  private clipped<T extends three.Material>(material: T): T {
    material.clippingPlanes = [this.plane];
    material.clipShadows = true;
    return this.own(material);
  }

  private own<T extends { dispose(): void }>(resource: T): T {
    this.resources.push(resource);
    return resource;
  }
}
