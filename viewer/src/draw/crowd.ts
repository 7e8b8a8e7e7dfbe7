// All the bodies, and the rings under those that are selected.
import { CustomBlending, GreaterDepth, Group, MeshBasicMaterial, MeshLambertMaterial } from "three";
import type { BufferGeometry } from "three";
import { dutyOf } from "../feed/moment";
import type { Body } from "../feed/moment";
import { DOCKED, FREE, NO_MOVEMENT } from "../wire/packets";
import { GEAR, battery, bonds, custodian, freeUnit, pawn, player, selectionRing, soldier } from "./figures";
import { DRAW_ORDER } from "./order";
import { Troop } from "./troop";

const MOST_IN_DETAIL = 2500;
/** Radians a second: some two and a half steps. */
const CADENCE = 8;
/** Metres that a body rises in each step. */
const BOUNCE = 0.07;

function cloth(): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true, flatShading: true });
  material.onBeforeCompile = (shader) => {
    const dyed = "vColor = color * mix(vec3(1.0), instanceColor, dye);";
    shader.vertexShader = `attribute float dye;\n${shader.vertexShader.replace("#include <color_vertex>", dyed)}`;
  };
  return material;
}

const SOLID = { material: cloth(), order: DRAW_ORDER.bodies, hasShadow: true };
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
  return { troop: new Troop(model, [GHOST, SOLID]), fits };
}

export class Crowd extends Group {
  private readonly soldiers = new Troop(soldier(), [GHOST, SOLID]);
  private readonly units = new Troop(freeUnit(), [GHOST, SOLID]);
  private readonly players = new Troop(player(), [GHOST, SOLID]);
  private readonly custodians = new Troop(custodian(), [GHOST, SOLID]);
  private readonly pawns = new Troop(pawn(), [SOLID]);
  private readonly rings = new Troop(selectionRing(), [
    { material: highlight(), order: DRAW_ORDER.bodies, hasShadow: false },
  ]);
  /** What is drawn on top of the bodies that each one fits. */
  private readonly extras = [
    ...Object.entries(GEAR).map(([duty, model]) => extra(model(), (body) => dutyOf(body) === duty)),
    extra(battery(), ({ look }) => (look & DOCKED) !== 0),
    extra(bonds(), ({ look }) => (look & NO_MOVEMENT) !== 0),
  ];

  constructor() {
    super();
    this.add(this.soldiers, this.units, this.players, this.custodians, this.pawns, this.rings);
    this.add(...this.extras.map(({ troop }) => troop));
  }

  show(bodies: readonly Body[], selected: readonly Body[], seconds: number, tickRate: number): void {
    const bounce = (body: Body) =>
      BOUNCE * Math.min(1, body.pace * tickRate) * Math.abs(Math.sin(CADENCE * seconds + body.number));
    const isCustodian = (body: Body) => dutyOf(body) === "custodian";
    // She glides.
    this.custodians.show(bodies.filter(isCustodian));
    const others = bodies.filter((body) => !body.role.isPlayer && !isCustodian(body));
    const inDetail = others.length > MOST_IN_DETAIL ? [] : others;
    this.pawns.show(inDetail === others ? [] : others);
    this.soldiers.show(
      inDetail.filter((body) => body.group !== FREE),
      bounce,
    );
    this.units.show(
      inDetail.filter((body) => body.group === FREE),
      bounce,
    );
    this.players.show(
      bodies.filter((body) => body.role.isPlayer),
      bounce,
    );
    const marked = bodies.filter(({ look }) => look !== 0);
    for (const { troop, fits } of this.extras) troop.show(marked.filter(fits), bounce);
    this.rings.show(selected);
  }
}
