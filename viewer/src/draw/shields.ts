// The shields that are up. Each is as wide as the solid one, and goes with its holder.
import * as three from "three";
import { dutyOf } from "../feed/moment";
import type { Body } from "../feed/moment";
import { DUTY } from "../wire/packets";
import type { Formation } from "../wire/packets";
import { DRAW_ORDER } from "./order";

/** Metres. */
const THICKNESS = 0.08;
/** Of the holder's height: low enough that whoever is inside can be seen. */
const HEIGHT = 0.72;

export class Shields extends three.Group {
  private readonly panel = new three.BoxGeometry(THICKNESS, 1, 1).translate(0, 0.5, 0);
  private readonly paint = new three.MeshLambertMaterial({ color: "#58b4ff", emissive: "#10365c" });

  /** Gives the bodies as they are then to be drawn: a Blocker's panel takes the place of the shield that it carries. */
  show(formations: readonly Formation[], bodies: Body[]): Body[] {
    const widths = new Map(formations.flatMap(({ shields }) => shields));
    const holders = widths.size > 0 ? bodies.filter(({ role }) => widths.has(role.name)) : [];
    while (this.children.length < holders.length) {
      const mesh = new three.Mesh(this.panel, this.paint);
      mesh.castShadow = true;
      mesh.renderOrder = DRAW_ORDER.bodies;
      this.add(mesh);
    }
    this.children.forEach((mesh, i) => {
      const holder = holders[i];
      mesh.visible = holder !== undefined;
      if (!holder) return;
      mesh.position.copy(holder);
      mesh.rotation.y = -holder.heading;
      mesh.scale.set(1, HEIGHT * holder.role.height, widths.get(holder.role.name) ?? 0);
    });
    if (holders.length === 0) return bodies;
    return bodies.map((body) =>
      widths.has(body.role.name) && dutyOf(body) === "blocker" ? { ...body, look: body.look & ~DUTY } : body,
    );
  }
}
