// The models of bodies. Each faces +X and stands on the origin.
import {
  BoxGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  RingGeometry,
  SphereGeometry,
  TorusGeometry,
} from "three";
import type { BufferGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** The body that the models are made for; others are scaled from it. */
export const MODEL_RADIUS = 0.4;
export const MODEL_HEIGHT = 1.8;

const STEEL = "#d5dbe3";
const DARK = "#262a33";
const WOOD = "#6b4a2e";
const GOLD = "#ffc933";
const SPARK = "#5ad1ff";
const CHARGE = "#4dff7a";
const ROBE = "#2b1a45";
const SKIN = "#e8b98f";

/** With `isDyed`, the part's colour is multiplied by the body's own. */
function part(geometry: BufferGeometry, hex: string, isDyed = false): BufferGeometry {
  const { count } = geometry.getAttribute("position");
  const colour = new Color(hex).toArray();
  geometry.setAttribute(
    "color",
    new Float32BufferAttribute(Array.from({ length: count }, () => colour).flat(), 3),
  );
  geometry.setAttribute("dye", new Float32BufferAttribute(new Float32Array(count).fill(Number(isDyed)), 1));
  return geometry;
}

function legsTorsoAndHead(): BufferGeometry[] {
  return [
    part(new CylinderGeometry(0.2, 0.16, 0.45, 6, 1, true).translate(0, 0.225, 0), DARK),
    part(new CylinderGeometry(0.23, 0.32, 0.5, 8, 1, true).translate(0, 0.65, 0), "#c8c8c8", true),
    part(new CylinderGeometry(0.32, 0.23, 0.45, 8).scale(0.85, 1, 1.1).translate(0, 1.12, 0), "#fff", true),
    part(new SphereGeometry(0.19, 7, 4).translate(0.02, 1.52, 0), SKIN),
  ];
}

function helmet(hex: string, isDyed = false): BufferGeometry {
  return part(
    new SphereGeometry(0.22, 8, 3, 0, 2 * Math.PI, 0, Math.PI / 2).translate(-0.01, 1.54, 0),
    hex,
    isDyed,
  );
}

export function soldier(): BufferGeometry {
  return mergeGeometries([
    ...legsTorsoAndHead(),
    helmet(STEEL),
    part(new BoxGeometry(0.38, 0.12, 0.07).translate(-0.03, 1.79, 0), "#fff", true),
    part(new BoxGeometry(0.06, 0.88, 0.52).translate(0.35, 0.88, -0.08), "#fff", true),
    part(new BoxGeometry(0.05, 0.9, 0.12).translate(0.38, 0.88, -0.08), "#f4ecd8"),
  ]);
}

/** It is upright, with its grip at the height of the origin. */
export function spear(): BufferGeometry {
  return mergeGeometries([
    part(new CylinderGeometry(0.025, 0.025, 2.1, 3, 1, true).translate(0, 0.1, 0.35), WOOD),
    part(new ConeGeometry(0.06, 0.3, 3, 1, true).translate(0, 1.28, 0.35), STEEL),
  ]);
}

export function freeUnit(): BufferGeometry {
  return mergeGeometries([
    ...legsTorsoAndHead(),
    helmet("#fff", true),
    part(new BoxGeometry(0.26, 0.05, 0.28).translate(0.24, 1.58, 0), DARK),
    part(new BoxGeometry(0.2, 0.45, 0.38).translate(-0.3, 1.08, 0), WOOD),
  ]);
}

export function player(): BufferGeometry {
  return mergeGeometries([
    ...legsTorsoAndHead(),
    part(new CylinderGeometry(0.24, 0.18, 0.2, 6).translate(0, 1.72, 0), "#fff", true),
    part(new BoxGeometry(0.05, 1.15, 0.62).rotateZ(-0.18).translate(-0.33, 0.78, 0), "#fff", true),
    part(
      new ConeGeometry(0.17, 0.34, 3)
        .rotateZ(-Math.PI / 2)
        .scale(1, 0.2, 1)
        .translate(0.72, 0.08, 0),
      "#fff",
      true,
    ),
  ]);
}

/** A robe to the floor, a hood with a slit of light, and a staff whose lamp shows over any shield. */
export function custodian(): BufferGeometry {
  return mergeGeometries([
    part(new CylinderGeometry(0.17, 0.42, 1.4, 9).translate(0, 0.7, 0), ROBE),
    part(new CylinderGeometry(0.415, 0.44, 0.1, 9, 1, true).translate(0, 0.07, 0), "#fff", true),
    part(new ConeGeometry(0.44, 0.42, 9).scale(0.8, 1, 1).translate(0, 1.38, 0), "#fff", true),
    part(new ConeGeometry(0.23, 0.68, 7).translate(0, 1.8, 0), ROBE),
    part(new BoxGeometry(0.08, 0.06, 0.22).translate(0.17, 1.62, 0), "#fff"),
    part(new CylinderGeometry(0.025, 0.025, 2.3, 4).translate(0.25, 1.15, 0.34), DARK),
    part(new SphereGeometry(0.22, 4, 2).translate(0.25, 2.42, 0.34), "#fff", true),
  ]);
}

/** What a free unit carries for its role. */
export const GEAR = {
  blocker: () =>
    mergeGeometries([
      part(new BoxGeometry(0.08, 1.3, 0.9).translate(0.38, 0.8, 0), STEEL),
      part(new BoxGeometry(0.1, 0.2, 0.92).translate(0.39, 1.1, 0), "#fff", true),
    ]),
  spotter: () =>
    mergeGeometries([
      part(new CylinderGeometry(0.03, 0.03, 0.9, 4).translate(-0.1, 2.05, 0), DARK),
      part(new ConeGeometry(0.34, 0.45, 10).rotateZ(Math.PI / 2).translate(0.05, 2.55, 0), GOLD),
    ]),
  general: () =>
    mergeGeometries([
      part(new CylinderGeometry(0.03, 0.03, 1.8, 4).translate(-0.35, 2, 0), DARK),
      part(new BoxGeometry(0.75, 0.5, 0.05).translate(-0.72, 2.62, 0), GOLD),
    ]),
  pacifier: () =>
    mergeGeometries(
      [-0.38, 0.38].flatMap((side) => [
        part(new BoxGeometry(0.6, 0.12, 0.12).translate(0.2, 1.2, side), DARK),
        part(new SphereGeometry(0.17, 6, 4).translate(0.55, 1.2, side), SPARK),
      ]),
    ),
};

/** A battery over the head of a unit that is docked. */
export function battery(): BufferGeometry {
  return mergeGeometries([
    part(new CylinderGeometry(0.17, 0.17, 0.45, 8).translate(0, 2.25, 0), CHARGE),
    part(new CylinderGeometry(0.07, 0.07, 0.1, 6).translate(0, 2.52, 0), STEEL),
  ]);
}

/** The rings that hold a player who cannot move. */
export function lockRings(): BufferGeometry {
  const ring = (y: number) => new TorusGeometry(0.58, 0.05, 4, 14).rotateX(Math.PI / 2).translate(0, y, 0);
  return mergeGeometries([0.4, 1, 1.6].map((y) => part(ring(y), "#e6f8ff")));
}

/** For crowds so large that each body is a few pixels. */
export function lowDetailBody(): BufferGeometry {
  return mergeGeometries([
    part(new CylinderGeometry(0.36, 0.27, 1.35, 4, 1).translate(0, 0.68, 0), "#fff", true),
    part(new SphereGeometry(0.26, 4, 2).translate(0, 1.55, 0), STEEL),
  ]);
}

export function selectionRing(): BufferGeometry {
  return new RingGeometry(0.47, 0.58, 16).rotateX(-Math.PI / 2).translate(0, 0.08, 0);
}
