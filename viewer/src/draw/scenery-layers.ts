// The layers that show scenery. Their opaque triangles are solid things, which are lit and cast shadows.
import * as three from "three";
import type { Door, Layer, Point } from "../wire/packets";
import { drawLayers } from "./overlays";
import { ShapeBatch } from "./shape-batch";

/** Metres round the level within which an unloaded region is drawn: a taller box would hide where it stands. */
const MARGIN = 0.3;
/** Metres that a click may miss a door by. */
const SLACK = 0.1;

class LayerMesh extends three.Group {
  readonly solid: three.Mesh<three.BufferGeometry, three.Material>;
  private readonly shapes: ShapeBatch;

  constructor(layer: Layer, cut: three.Plane, place: (point: Point) => Point) {
    super();
    const shapes = (this.shapes = new ShapeBatch(cut));
    const [positions, colours]: [number[], number[]] = [[], []];
    const paint = new three.Color();
    const triangle = (a: Point, b: Point, c: Point, colour: number) => {
      if ((colour & 255) < 255) {
        shapes.triangle(place(a), place(b), place(c), colour);
        return;
      }
      paint.setHex(colour >>> 8);
      for (const { x, y, z } of [a, b, c]) {
        positions.push(x, y, z);
        colours.push(paint.r, paint.g, paint.b);
      }
    };
    const line = (from: Point, to: Point, colour: number) => shapes.line(place(from), place(to), colour);
    drawLayers(
      { triangle, line, circle: shapes.circle.bind(shapes), flush: shapes.flush.bind(shapes) },
      [layer],
      [],
    );

    const geometry = new three.BufferGeometry();
    geometry.setAttribute("position", new three.Float32BufferAttribute(positions, 3));
    geometry.setAttribute("color", new three.Float32BufferAttribute(colours, 3));
    geometry.computeVertexNormals();
    const material = new three.MeshLambertMaterial({
      vertexColors: true,
      side: three.DoubleSide,
      shadowSide: three.BackSide,
      clippingPlanes: [cut],
      clipShadows: true,
    });
    this.solid = new three.Mesh(geometry, material);
    this.solid.castShadow = true;
    this.solid.receiveShadow = isFloor(layer);
    this.solid.visible = positions.length > 0;
    this.add(this.solid, shapes);
  }

  dispose(): void {
    this.removeFromParent();
    this.shapes.dispose();
    this.solid.geometry.dispose();
    this.solid.material.dispose();
  }
}

function isFloor({ name }: Layer): boolean {
  return name === "geometry";
}

export class SceneryLayers extends three.Group {
  private readonly shown = new Map<Layer, LayerMesh>();

  constructor(private readonly cut: three.Plane) {
    super();
  }

  /** Builds only the layers that were not in the last call. */
  show(layers: readonly Layer[], level: three.Box3): void {
    for (const [layer, mesh] of this.shown) {
      if (layers.includes(layer)) continue;
      mesh.dispose();
      this.shown.delete(layer);
    }
    const room = level.clone().expandByScalar(MARGIN);
    const within = (point: Point) => new three.Vector3().copy(point).clamp(room.min, room.max);
    for (const layer of layers) {
      if (this.shown.has(layer)) continue;
      const mesh = new LayerMesh(layer, this.cut, layer.name === "unloaded" ? within : (point) => point);
      this.shown.set(layer, mesh);
      this.add(mesh);
    }
  }

  /** The first point of the ray on what is left of the added geometry. */
  hit(raycaster: three.Raycaster): three.Vector3 | undefined {
    const floors = [...this.shown].filter(([layer]) => isFloor(layer)).map(([, { solid }]) => solid);
    return raycaster.intersectObjects(floors).find(({ point }) => point.y <= this.cut.constant)?.point;
  }
}

/** How far along a ray it meets what is left of a door under the height cut; Infinity if it does not. */
export function distanceTo({ at, facing, size }: Door, ray: three.Ray, cut: number): number {
  const box = new three.Box3(
    new three.Vector3(-size.x / 2 - SLACK, 0, -size.z / 2),
    new three.Vector3(size.x / 2 + SLACK, Math.min(size.y, cut - at.y), size.z / 2),
  );
  const pose = new three.Matrix4()
    .makeRotationY(Math.atan2(-facing.z, facing.x))
    .setPosition(at.x, at.y, at.z);
  const own = ray.clone().applyMatrix4(pose.invert());
  const point = box.isEmpty() ? null : own.intersectBox(box, new three.Vector3());
  return point?.distanceTo(own.origin) ?? Infinity;
}
