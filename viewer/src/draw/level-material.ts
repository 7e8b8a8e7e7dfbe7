// The level's surface. Meshes come bare, so colour comes from slope and height, and a metre grid gives scale.
import { FrontSide, MeshLambertMaterial } from "three";

const DECLARATIONS = `
varying vec3 vPlace;
uniform float groundHeight;
uniform float outdoors;

// 1 on a line and 0 between; it fades out before the lines crowd into a shimmer.
float ruled(float along) {
  float width = max(fwidth(along), 1e-5);
  return (1.0 - min(abs(fract(along - 0.5) - 0.5) / width, 1.0)) * (1.0 - smoothstep(0.08, 0.3, width));
}

float speckle(vec2 cell) {
  return fract(sin(dot(mod(cell, 289.0), vec2(12.9898, 78.233))) * 43758.5453) - 0.5;
}

float mottle(vec2 place) {
  vec2 cell = floor(place);
  vec2 share = smoothstep(0.0, 1.0, fract(place));
  return mix(mix(speckle(cell), speckle(cell + vec2(1.0, 0.0)), share.x),
    mix(speckle(cell + vec2(0.0, 1.0)), speckle(cell + 1.0), share.x), share.y);
}
`;

const COLOURING = `
vec3 slope = normalize(cross(dFdx(vPlace), dFdy(vPlace)));
float rise = vPlace.y - groundHeight;
vec2 tile = vPlace.xz + 0.003;

vec3 floorColour = mix(vec3(0.46, 0.42, 0.35), vec3(0.19, 0.26, 0.15), outdoors * (1.0 - smoothstep(0.05, 0.15, abs(rise))));
floorColour *= 1.0 + 0.05 * speckle(floor(tile)) - 0.1 * max(ruled(tile.x), ruled(tile.y))
  - 0.14 * max(ruled(tile.x / 10.0), ruled(tile.y / 10.0));

float course = vPlace.y / 0.75 + 0.01;
float block = (abs(slope.x) > abs(slope.z) ? tile.y : tile.x) / 1.5 + 0.5 * floor(course);
vec3 wallColour = vec3(0.47, 0.42, 0.35) * (0.72 + 0.28 * smoothstep(0.0, 2.5, abs(rise)));
wallColour *= 1.0 + 0.12 * speckle(floor(vec2(block, course))) - 0.14 * ruled(course);

vec3 steepColour = mix(vec3(0.36, 0.31, 0.26), vec3(0.42, 0.17, 0.11), outdoors) * (1.0 - 0.2 * ruled(vPlace.y * 2.0));
diffuseColor.rgb = slope.y > 0.707 ? floorColour : slope.y > 0.3 ? steepColour : wallColour;
`;

// Green in the hollows and dry on the heights, so that the relief shows from far above.
const MEADOW = `
float patches = mottle(tile / 37.0) + 0.5 * mottle(tile / 11.0) + 0.3 * mottle(tile / 2.7);
vec3 grass = mix(vec3(0.12, 0.2, 0.07), vec3(0.34, 0.33, 0.13), smoothstep(-8.0, 14.0, rise + 4.0 * patches));
grass *= 1.0 + 0.14 * patches + 0.12 * mottle(tile * 2.5) * (1.0 - smoothstep(0.1, 0.4, fwidth(tile.x)));
if (slope.y > 0.707) diffuseColor.rgb = grass;
`;

/** Outdoors, the ground is grass and steep slopes are tiled roofs. Rolling land is grass at every height. */
export function levelMaterial(
  groundHeight: number,
  isOutdoors: boolean,
  isRolling: boolean,
): MeshLambertMaterial {
  // The offset lets overlays and outlines that lie on a surface win against it.
  const material = new MeshLambertMaterial({
    flatShading: !isRolling,
    // A ceiling cannot be seen from above, so it must not shade the room either.
    shadowSide: FrontSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
  material.onBeforeCompile = (shader) => {
    shader.uniforms.groundHeight = { value: groundHeight };
    shader.uniforms.outdoors = { value: Number(isOutdoors) };
    shader.vertexShader = `varying vec3 vPlace;\n${shader.vertexShader.replace("#include <begin_vertex>", "$&\nvPlace = position;")}`;
    shader.fragmentShader =
      DECLARATIONS +
      shader.fragmentShader.replace("#include <color_fragment>", COLOURING + (isRolling ? MEADOW : ""));
  };
  return material;
}
