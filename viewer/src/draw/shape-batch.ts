// Lines, triangles and circles that lie on the floor, in colours given as 0xRRGGBBAA.
import * as three from "three";
import type { Point } from "../feed/world-state";

/** Metres above the floor. */
const LIFT = 0.06;
const VERTEX_SIZE = 7;
const CIRCLE_SIDES = 16;
const LINEAR = Array.from(
  { length: 256 },
  (_, byte) => new three.Color().setRGB(byte / 255, 0, 0, three.SRGBColorSpace).r,
);

class Vertices {
  readonly geometry = new three.BufferGeometry();
  private buffer = new three.InterleavedBuffer(new Float32Array(0), VERTEX_SIZE);
  private count = 0;

  push(x: number, y: number, z: number, colour: number): void {
    if (this.count === this.buffer.count) this.grow();
    const { array } = this.buffer;
    let next = VERTEX_SIZE * this.count++;
    array[next++] = x;
    array[next++] = y + LIFT;
    array[next++] = z;
    for (let shift = 24; shift > 0; shift -= 8) array[next++] = LINEAR[(colour >>> shift) & 255] ?? 0;
    array[next] = (colour & 255) / 255;
  }

  /** Shows what was pushed since the last call, and says whether that is anything. */
  flush(): boolean {
    this.geometry.setDrawRange(0, this.count);
    this.buffer.needsUpdate = true;
    this.count = 0;
    return this.geometry.drawRange.count > 0;
  }

  private grow(): void {
    const array = new Float32Array(VERTEX_SIZE * Math.max(256, 2 * this.count));
    array.set(this.buffer.array);
    this.geometry.dispose();
    this.buffer = new three.InterleavedBuffer(array, VERTEX_SIZE).setUsage(three.DynamicDrawUsage);
    this.geometry.setAttribute("position", new three.InterleavedBufferAttribute(this.buffer, 3, 0));
    this.geometry.setAttribute("color", new three.InterleavedBufferAttribute(this.buffer, 4, 3));
  }
}

export class ShapeBatch extends three.Group {
  private readonly lines = new Vertices();
  private readonly faces = new Vertices();
  private readonly lineMesh: three.LineSegments;
  private readonly faceMesh: three.Mesh;

  constructor(cut: three.Plane) {
    super();
    const style = {
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      toneMapped: false,
      clippingPlanes: [cut],
    };
    this.lineMesh = new three.LineSegments(this.lines.geometry, new three.LineBasicMaterial(style));
    this.faceMesh = new three.Mesh(
      this.faces.geometry,
      new three.MeshBasicMaterial({ ...style, side: three.DoubleSide, forceSinglePass: true }),
    );
    for (const mesh of [this.faceMesh, this.lineMesh]) {
      mesh.frustumCulled = false;
      // Sorting would measure the geometry, spare room and all.
      mesh.geometry.boundingSphere = new three.Sphere();
      this.add(mesh);
    }
    this.flush();
  }

  line(from: Point, to: Point, colour: number): void {
    this.lines.push(from.x, from.y, from.z, colour);
    this.lines.push(to.x, to.y, to.z, colour);
  }

  triangle(a: Point, b: Point, c: Point, colour: number): void {
    for (const { x, y, z } of [a, b, c]) this.faces.push(x, y, z, colour);
  }

  circle({ x, y, z }: Point, radius: number, colour: number): void {
    for (let end = 1; end <= 2 * CIRCLE_SIDES; end++) {
      const angle = (2 * Math.PI * (end >> 1)) / CIRCLE_SIDES;
      this.lines.push(x + radius * Math.cos(angle), y, z + radius * Math.sin(angle), colour);
    }
  }

  dispose(): void {
    for (const { geometry, material } of [this.lineMesh, this.faceMesh]) {
      geometry.dispose();
      for (const each of [material].flat()) each.dispose();
    }
  }

  /** Replaces the last drawing with what has been drawn since. */
  flush(): void {
    this.lineMesh.visible = this.lines.flush();
    this.faceMesh.visible = this.faces.flush();
  }
}
