// The sun and the sky.
import { DirectionalLight, Group, HemisphereLight, Sphere, Vector3 } from "three";
import type { Box3 } from "three";
import type { TacticalCamera } from "./camera";

const TOWARDS_SUN = new Vector3(-0.62, 0.72, 0.42).normalize();
const SHADOW_TEXELS = 2048;

export class Lighting extends Group {
  private readonly sun = new DirectionalLight("#ffefd6", 2.7);

  constructor() {
    super();
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.add(this.sun, this.sun.target, new HemisphereLight("#dbe4fa", "#a8977f", 1.9));
  }

  /** Spends the shadow map on what is in view: the whole level, or the part round the camera's target. */
  follow(camera: TacticalCamera, level: Box3): void {
    const whole = level.getBoundingSphere(new Sphere());
    // In steps, so that shadows do not crawl with each small move.
    const near = 1.25 ** Math.ceil(Math.log(camera.distance + 10) / Math.log(1.25));
    const radius = Math.min(near, whole.radius + 2);
    const centre =
      radius < near
        ? whole.center
        : camera.target
            .clone()
            .divideScalar(near / 8)
            .round()
            .multiplyScalar(near / 8);
    const reach = radius + level.max.y - level.min.y;
    this.sun.target.position.copy(centre);
    this.sun.position.copy(centre).addScaledVector(TOWARDS_SUN, reach);
    const { shadow } = this.sun;
    Object.assign(shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far: 2 * reach,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (5 * radius) / SHADOW_TEXELS;
  }
}
