// The shields that are up. Each is as wide as the solid one, and goes with its holder.
import * as three from "three";
import { roleOf } from "../feed/world-state";
import type { Body } from "../feed/world-state";
import { ROLE_MASK } from "../wire/packets";
import type { Formation } from "../wire/packets";
import { DRAW_ORDER } from "./render-order";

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
    const holders = widths.size > 0 ? bodies.filter(({ info }) => widths.has(info.name)) : [];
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
      mesh.scale.set(1, HEIGHT * holder.info.height, widths.get(holder.info.name) ?? 0);
    });
    if (holders.length === 0) return bodies;
    return bodies.map((body) =>
      widths.has(body.info.name) && roleOf(body) === "blocker"
        ? { ...body, flags: body.flags & ~ROLE_MASK }
        : body,
    );
  }
}
