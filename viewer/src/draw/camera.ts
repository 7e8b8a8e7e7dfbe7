// A camera that circles a point on the ground.
import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import type { Box3 } from "three";
import type { Point } from "../feed/world-state";

const FIELD_OF_VIEW = 35;
const [LOWEST, STEEPEST] = [0.12, 1.55];
const [NEAREST, FURTHEST] = [4, 60_000];

export class TacticalCamera extends PerspectiveCamera {
  readonly target = new Vector3();
  distance = 50;
  /** Rises with every move. */
  version = 0;
  /** Where the camera is as seen from the target, in radians from +X towards +Z: at first the north-west. */
  private bearing = -0.8 * Math.PI;
  private pitch = 0.72;

  constructor() {
    super(FIELD_OF_VIEW);
  }

  /** The unit vector along the ground that is `ahead` up the screen and `right` across it. */
  alongGround(right: number, ahead: number): Vector3 {
    const [x, z] = [-Math.cos(this.bearing), -Math.sin(this.bearing)];
    return new Vector3(x * ahead - z * right, 0, z * ahead + x * right).normalize();
  }

  frame(box: Box3): void {
    const radius = box.getSize(new Vector3()).length() / 2;
    this.distance = Math.max(
      25,
      (0.74 * radius) / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) / Math.min(1, this.aspect),
    );
    this.centreOn(box.getCenter(new Vector3()));
  }

  centreOn(point: Point): void {
    this.target.copy(point);
    this.settle();
  }

  /** Both in heights of the view. */
  pan(right: number, ahead: number): void {
    const metres = 2 * this.distance * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    this.target.addScaledVector(this.alongGround(1, 0), right * metres);
    this.target.addScaledVector(
      this.alongGround(0, 1),
      (ahead * metres) / Math.max(0.4, Math.sin(this.pitch)),
    );
    this.settle();
  }

  orbit(turn: number, tilt: number): void {
    this.bearing += turn;
    this.pitch = MathUtils.clamp(this.pitch + tilt, LOWEST, STEEPEST);
    this.settle();
  }

  /** `fixed` keeps its place on the screen. */
  dolly(factor: number, fixed: Point = this.target): void {
    const distance = MathUtils.clamp(this.distance * factor, NEAREST, FURTHEST);
    this.target.lerp(fixed, 1 - distance / this.distance);
    this.distance = distance;
    this.settle();
  }

  settle(): void {
    this.position
      .setFromSphericalCoords(this.distance, Math.PI / 2 - this.pitch, Math.PI / 2 - this.bearing)
      .add(this.target);
    this.lookAt(this.target);
    this.near = this.distance / 20;
    this.far = this.distance * 50 + 500;
    this.updateProjectionMatrix();
    this.updateMatrixWorld();
    this.version++;
  }
}
