// Any number of copies of one model, drawn in one call.
import { DynamicDrawUsage, Group, InstancedBufferAttribute, InstancedMesh } from "three";
import type { BufferGeometry, Material } from "three";
import { heightOf } from "../feed/world-state";
import type { Body } from "../feed/world-state";
import { MODEL_HEIGHT, MODEL_RADIUS } from "./models";
import { bodyColour } from "./palette";
import { UPRIGHT } from "./postures";
import type { Posture } from "./postures";

export interface Pass {
  material: Material;
  order: number;
  hasShadow: boolean;
}

export class InstancedModel extends Group {
  private meshes: InstancedMesh[] = [];
  private matrices = new InstancedBufferAttribute(new Float32Array(0), 16);
  private colours = new InstancedBufferAttribute(new Float32Array(0), 3);
  private glows = new InstancedBufferAttribute(new Float32Array(0), 1);

  constructor(
    private readonly model: BufferGeometry,
    private readonly passes: Pass[],
  ) {
    super();
  }

  show(bodies: readonly Body[], postureOf: (body: Body) => Posture = () => UPRIGHT): void {
    if (bodies.length > this.matrices.count) this.grow(2 * bodies.length);
    bodies.forEach((body, i) => {
      const { lift, ahead, lean, turn, glow } = postureOf(body);
      const width = body.info.radius / MODEL_RADIUS;
      const height = heightOf(body) / MODEL_HEIGHT;
      const [x, z] = [Math.cos(body.heading + turn), Math.sin(body.heading + turn)];
      const [cos, sin] = [Math.cos(lean), Math.sin(lean)];
      // prettier-ignore
      this.matrices.set([
        width * x * cos, -width * sin, width * z * cos, 0,
        height * x * sin, height * cos, height * z * sin, 0,
        -width * z, 0, width * x, 0,
        body.x + width * ahead * x, body.y + height * lift, body.z + width * ahead * z, 1,
      ], 16 * i);
      bodyColour(body).toArray(this.colours.array, 3 * i);
      this.glows.array[i] = glow;
    });
    this.matrices.needsUpdate = this.glows.needsUpdate = this.colours.needsUpdate = true;
    for (const mesh of this.meshes) mesh.count = bodies.length;
    this.visible = bodies.length > 0;
  }

  private grow(capacity: number): void {
    for (const mesh of this.meshes) mesh.removeFromParent().dispose();
    this.matrices = new InstancedBufferAttribute(new Float32Array(16 * capacity), 16).setUsage(
      DynamicDrawUsage,
    );
    this.colours = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3).setUsage(DynamicDrawUsage);
    this.glows = new InstancedBufferAttribute(new Float32Array(capacity), 1).setUsage(DynamicDrawUsage);
    // This frees the buffer of the old glows.
    this.model.dispose();
    this.model.setAttribute("glow", this.glows);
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
