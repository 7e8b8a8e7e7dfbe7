// Any number of copies of one model, drawn in one call.
import { DynamicDrawUsage, Group, InstancedBufferAttribute, InstancedMesh } from "three";
import type { BufferGeometry, Material } from "three";
import type { Body } from "../feed/moment";
import { FIGURE_HEIGHT, FIGURE_RADIUS } from "./figures";
import { bodyColour } from "./palette";

export interface Pass {
  material: Material;
  order: number;
  hasShadow: boolean;
}

export class Troop extends Group {
  private meshes: InstancedMesh[] = [];
  private matrices = new InstancedBufferAttribute(new Float32Array(0), 16);
  private colours = new InstancedBufferAttribute(new Float32Array(0), 3);

  constructor(
    private readonly model: BufferGeometry,
    private readonly passes: Pass[],
  ) {
    super();
  }

  /** `lift` is how far off the ground a body is drawn. */
  show(bodies: readonly Body[], lift: (body: Body) => number = () => 0): void {
    if (bodies.length > this.matrices.count) this.grow(2 * bodies.length);
    bodies.forEach((body, i) => {
      const width = body.role.radius / FIGURE_RADIUS;
      const [cos, sin] = [width * Math.cos(body.heading), width * Math.sin(body.heading)];
      const height = body.role.height / FIGURE_HEIGHT;
      const y = body.y + lift(body);
      this.matrices.set([cos, 0, sin, 0, 0, height, 0, 0, -sin, 0, cos, 0, body.x, y, body.z, 1], 16 * i);
      bodyColour(body).toArray(this.colours.array, 3 * i);
    });
    this.matrices.needsUpdate = this.colours.needsUpdate = true;
    for (const mesh of this.meshes) mesh.count = bodies.length;
    this.visible = bodies.length > 0;
  }

  private grow(capacity: number): void {
    for (const mesh of this.meshes) mesh.removeFromParent().dispose();
    this.matrices = new InstancedBufferAttribute(new Float32Array(16 * capacity), 16).setUsage(
      DynamicDrawUsage,
    );
    this.colours = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3).setUsage(DynamicDrawUsage);
    this.meshes = this.passes.map(({ material, order, hasShadow }) => {
      const mesh = new InstancedMesh(this.model, material, 0);
      mesh.instanceMatrix = this.matrices;
      mesh.instanceColor = this.colours;
      mesh.renderOrder = order;
      mesh.castShadow = mesh.receiveShadow = hasShadow;
      mesh.frustumCulled = false;
      return mesh;
    });
    this.add(...this.meshes);
  }
}
