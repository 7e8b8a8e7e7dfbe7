// All the bodies, living and dead, and the rings under those that are selected.
import { CustomBlending, GreaterDepth, Group, MeshBasicMaterial, MeshLambertMaterial } from "three";
import type { BufferGeometry } from "three";
import { roleOf } from "../feed/world-state";
import type { Body, Point } from "../feed/world-state";
import { DOCKED, FREE, NO_MOVEMENT } from "../wire/packets";
import {
  GEAR,
  battery,
  lockRings,
  custodian,
  freeUnit,
  lowDetailBody,
  player,
  selectionRing,
  soldier,
  spear,
} from "./models";
import { DRAW_ORDER } from "./render-order";
import type { Postures } from "./postures";
import { InstancedModel } from "./instanced-model";

const MOST_IN_DETAIL = 2500;
const MOST_SPEARS = 20_000;
/** Metres from the camera. In a larger crowd, nobody who is further off is drawn in detail. */
const NEAR = 110;

function bodyMaterial(): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true, flatShading: true });
  material.onBeforeCompile = (shader) => {
    const dyed = `vColor = color * mix(vec3(1.0), instanceColor, dye);
      vColor = mix(vColor, glow > 0.0 ? vec3(1.0) : vec3(0.03, 0.022, 0.015), abs(glow));`;
    shader.vertexShader = `attribute float dye;\nattribute float glow;\n${shader.vertexShader.replace("#include <color_vertex>", dyed)}`;
  };
  return material;
}

const SOLID = { material: bodyMaterial(), order: DRAW_ORDER.bodies, hasShadow: true };
/** Shows a body faintly through whatever of the level hides it. */
const GHOST = {
  material: new MeshBasicMaterial({
    depthFunc: GreaterDepth,
    depthWrite: false,
    blending: CustomBlending,
    opacity: 0.16,
  }),
  order: DRAW_ORDER.ghosts,
  hasShadow: false,
};

function highlight(): MeshBasicMaterial {
  const material = new MeshBasicMaterial({ toneMapped: false });
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace("#include <color_fragment>", "");
  };
  return material;
}

function extra(model: BufferGeometry, fits: (body: Body) => boolean) {
  return { instances: new InstancedModel(model, [GHOST, SOLID]), fits };
}

/** The bodies that are drawn in detail, and the rest. */
function byDetail(bodies: Body[], eye: Point): [Body[], Body[]] {
  if (bodies.length <= MOST_IN_DETAIL) return [bodies, []];
  const away = ({ x, y, z }: Body) => Math.hypot(x - eye.x, y - eye.y, z - eye.z);
  const near = new Float64Array(bodies.map(away).filter((metres) => metres < NEAR)).sort();
  const limit = near[MOST_IN_DETAIL] ?? NEAR;
  return [bodies.filter((body) => away(body) < limit), bodies.filter((body) => away(body) >= limit)];
}

export class Crowd extends Group {
  private readonly soldiers = new InstancedModel(soldier(), [GHOST, SOLID]);
  private readonly spears = new InstancedModel(spear(), [SOLID]);
  private readonly units = new InstancedModel(freeUnit(), [GHOST, SOLID]);
  private readonly players = new InstancedModel(player(), [GHOST, SOLID]);
  private readonly custodians = new InstancedModel(custodian(), [GHOST, SOLID]);
  private readonly lowDetail = new InstancedModel(lowDetailBody(), [SOLID]);
  private readonly rings = new InstancedModel(selectionRing(), [
    { material: highlight(), order: DRAW_ORDER.bodies, hasShadow: false },
  ]);
  /** Accessories, each drawn on the bodies that it `fits`. */
  private readonly extras = [
    ...Object.entries(GEAR).map(([role, model]) => extra(model(), (body) => roleOf(body) === role)),
    extra(battery(), ({ flags }) => (flags & DOCKED) !== 0),
    extra(lockRings(), ({ flags }) => (flags & NO_MOVEMENT) !== 0),
  ];

  constructor() {
    super();
    this.add(
      this.soldiers,
      this.spears,
      this.units,
      this.players,
      this.custodians,
      this.lowDetail,
      this.rings,
    );
    this.add(...this.extras.map(({ instances }) => instances));
  }

  /** `bodies` has the dead too. */
  show(bodies: readonly Body[], selected: readonly Body[], postures: Postures, eye: Point): void {
    const posture = (body: Body) => (body.isDead ? postures.ofDead(body) : postures.ofBody(body));
    const isCustodian = (body: Body) => roleOf(body) === "custodian";
    // A Custodian glides, so she has no posture.
    this.custodians.show(bodies.filter(isCustodian));
    const others = bodies.filter((body) => !body.info.isPlayer && !isCustodian(body));
    const [inDetail, lowDetail] = byDetail(others, eye);
    this.lowDetail.show(lowDetail, posture);
    this.soldiers.show(
      inDetail.filter((body) => body.group !== FREE),
      posture,
    );
    const armed = others.length > MOST_SPEARS ? inDetail : others;
    this.spears.show(
      armed.filter((body) => body.group !== FREE && !body.isDead),
      postures.ofSpear,
    );
    this.units.show(
      inDetail.filter((body) => body.group === FREE),
      posture,
    );
    this.players.show(
      bodies.filter((body) => body.info.isPlayer),
      posture,
    );
    const marked = bodies.filter(({ flags, group }) => flags !== 0 && group === FREE);
    for (const { instances, fits } of this.extras) instances.show(marked.filter(fits), posture);
    this.rings.show(selected);
  }
}
