// Draws `report`, which is audit.json, on `level`, whose lengths are in units of MAP_UNIT metres.
const MAP_UNIT = 0.05;
const HEADROOM = 1.5; // m above a storey's highest point, at which the level is cut
const KINDS = {
  false_claim: ["#ff4fd8", "False claim"],
  sealed: ["#2fbf9b", "Seals"],
  established: ["#5aa9ff", "Established; cannot close"],
  leaks: ["#ffc247", "Leaks"],
  failed: ["#f0544f", "Fails"],
  skipped: ["#59616f", "Not tried"],
};

const $ = (id) => document.getElementById(id);
const canvas = $("map");
const context = canvas.getContext("2d");
const { points, trials, settings, totals } = report;
const kindOf = (trial) => (trial.false_claim ? "false_claim" : trial.result);
const choice = { pattern: null, radius: null, storey: null, point: null, trial: null };
const view = { x: 0, z: 0, scale: 1 };

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

// A storey ends where it would be tall enough to lie over itself.
function findStoreys() {
  const found = [];
  for (const y of points.map((point) => point[1]).sort((a, b) => a - b)) {
    if (found.length && y - found.at(-1).low < 2.5) found.at(-1).high = y;
    else found.push({ low: y, high: y });
  }
  return found;
}

const storeys = findStoreys();
const everyStorey = { low: storeys[0].low, high: storeys.at(-1).high };
const trialsAt = groupBy(trials, (trial) => trial.point);
const storeyShown = () => choice.storey ?? everyStorey;

function isShown(trial, pattern = choice.pattern) {
  const y = points[trial.point][1];
  return (pattern ?? trial.pattern) === trial.pattern && (choice.radius ?? trial.subject_radius) === trial.subject_radius &&
    y >= storeyShown().low && y <= storeyShown().high;
}

// The map.

const pixels = (count) => count / view.scale;

function trace(row, first) {
  context.beginPath();
  for (let i = first; i < row.length; i += 2) context.lineTo(row[i] * MAP_UNIT, row[i + 1] * MAP_UNIT);
}

function stroke(colour, width, dashes = []) {
  context.strokeStyle = colour;
  context.lineWidth = pixels(width);
  context.setLineDash(dashes.map(pixels));
  context.stroke();
}

function fill(colour) {
  context.fillStyle = colour;
  context.fill();
}

function circle([x, , z], radius) {
  context.beginPath();
  context.arc(x, z, radius, 0, 2 * Math.PI);
}

// From the bottom up, so that a floor hides what is under it.
const layers = [
  ...level.floors.map((row) => ({ y: row[0] * MAP_UNIT, row })),
  ...level.walls.map((row) => ({ y: row[0] * MAP_UNIT + 0.6, top: row[1] * MAP_UNIT, row })),
].sort((a, b) => a.y - b.y);

function drawLevel() {
  const { low, high } = storeyShown();
  for (const { y, top, row } of layers) {
    if (y > high + HEADROOM) break;
    if (top === undefined) {
      const share = Math.min(1, Math.max(0, (y - low) / Math.max(high - low, 3)));
      const colour = `hsl(218 14% ${y < low - 1 ? 14 : 23 + 15 * share}%)`;
      trace(row, 1);
      context.closePath();
      fill(colour);
      stroke(colour, 0.7);
    } else if (top > low + 0.3) {
      trace(row, 2);
      stroke("#8b96a9", 1);
    }
  }
  const isNear = ([a, b]) => Math.min(a, b) * MAP_UNIT < high + HEADROOM && Math.max(a, b) * MAP_UNIT > low - 0.5;
  for (const row of level.obstacles.filter(isNear)) {
    trace(row, 3);
    context.closePath();
    if (!row[2]) fill("#a9825a");
    stroke("#d8b48c", 1, row[2] ? [3, 3] : []);
  }
  for (const row of level.links.filter(isNear)) {
    trace(row, 2);
    stroke("#b79cff", 2, [5, 4]);
  }
}

function drawPoint(at, here) {
  const kinds = groupBy(here, kindOf);
  const isUntried = kinds.get("skipped")?.length === here.length;
  const radius = Math.min(0.27 * settings.spacing, pixels(11)) * (isUntried ? 0.4 : 1);
  let turn = -Math.PI / 2;
  for (const [kind, [colour]] of Object.entries(KINDS)) {
    if (!kinds.has(kind)) continue;
    context.beginPath();
    context.moveTo(at[0], at[2]);
    context.arc(at[0], at[2], radius, turn, (turn += (2 * Math.PI * kinds.get(kind).length) / here.length));
    fill(colour);
  }
  circle(at, radius);
  stroke("#14171c", 1);
  if (!kinds.has("false_claim")) return;
  circle(at, radius + pixels(4));
  stroke(KINDS.false_claim[0], 3);
}

function drawFlight(trial, colour, width) {
  context.beginPath();
  for (const [x, , z] of trial.flight ?? []) context.lineTo(x, z);
  stroke(colour, width);
}

function drawTrial(trial) {
  const at = trial.flight?.at(-1) ?? points[trial.point];
  drawFlight(trial, "#fff", 2);
  (trial.units ?? []).forEach((unit, i) => {
    circle(unit, level.unitRadii[i % level.unitRadii.length]);
    fill(KINDS[kindOf(trial)][0]);
    stroke("#14171c", 1);
  });
  if (trial.result === "leaks") {
    circle(trial.way_out, Math.max(trial.width / 2, 0.2));
    stroke("#fff", 2, [4, 3]);
  }
  if (trial.player?.at) {
    circle(trial.player.at, trial.subject_radius);
    fill("#ffffff70");
  }
  circle(at, trial.subject_radius);
  fill("#fff");
}

function drawScale() {
  const metres = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((m) => m * view.scale > 60) ?? 5000;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 16, canvas.height - 16);
  context.fillStyle = "#97a1b3";
  context.fillRect(0, 0, metres * view.scale, 2);
  context.font = "12px system-ui, sans-serif";
  context.fillText(`${metres} m     +X is right, +Z is down`, 0, -6);
}

let isDue = false;
function draw() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const scale = view.scale * devicePixelRatio;
    context.setTransform(scale, 0, 0, scale, canvas.width / 2 - view.x * scale, canvas.height / 2 - view.z * scale);
    context.lineJoin = "round";
    drawLevel();
    context.globalAlpha = choice.trial ? 0.25 : 1;
    for (const [point, here] of shownPoints()) drawPoint(points[point], here);
    for (const trial of trials.filter((one) => one.scene && isShown(one))) drawFlight(trial, KINDS[kindOf(trial)][0], 1);
    context.globalAlpha = 1;
    if (choice.trial) drawTrial(choice.trial);
    drawScale();
  });
}

function shownPoints() {
  return [...groupBy(trials.filter((trial) => isShown(trial)), (trial) => trial.point)]
    .sort(([a], [b]) => points[a][1] - points[b][1]);
}

function fit() {
  const range = (axis) => points.reduce(([a, b], p) => [Math.min(a, p[axis]), Math.max(b, p[axis])], [1e9, -1e9]);
  const [[west, east], [north, south]] = [range(0), range(2)];
  const margin = 2 * settings.spacing + 2;
  view.x = (west + east) / 2;
  view.z = (north + south) / 2;
  view.scale = Math.min(canvas.clientWidth / (east - west + margin), canvas.clientHeight / (south - north + margin));
  draw();
}

// The panels.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function button(className, isOn, change, ...children) {
  const onclick = () => choose(change);
  const element = make("button", { className, onclick }, ...children);
  element.setAttribute("aria-pressed", isOn);
  return element;
}

const dot = (kind) => make("span", { className: "dot", style: `background:${KINDS[kind][0]}` });
const tenths = (metres) => (Math.round(metres * 10) / 10 + 0).toFixed(1);
const label = (trial) => `${trial.pattern}, ${trial.subject_radius} m`;

function patternRow(pattern) {
  const tried = trials.filter((trial) => isShown(trial, pattern) && trial.result !== "skipped");
  const kinds = groupBy(tried, kindOf);
  const count = (kind) => kinds.get(kind)?.length ?? 0;
  const parts = Object.keys(KINDS).map((kind) => make("span", { style: `flex:${count(kind)};background:${KINDS[kind][0]}` }));
  const good = tried.length ? `${Math.round((100 * (count("sealed") + count("established"))) / tried.length)}%` : "";
  return button("row", choice.pattern === pattern, { pattern, trial: null, point: null },
    make("span", {}, pattern ?? "All"), make("span", { className: "bar" }, ...parts), make("span", { className: "number" }, good));
}

function legend() {
  const kinds = groupBy(trials.filter((trial) => isShown(trial)), kindOf);
  return Object.keys(KINDS).filter((kind) => kinds.has(kind)).flatMap((kind) => {
    const row = (className, count, ...words) =>
      make("p", { className }, make("span", {}, ...words), make("span", { className: "number" }, count));
    const reasons = [...groupBy(kinds.get(kind), (trial) => trial.false_claim ?? trial.reason)].filter(([reason]) => reason);
    return [row("row", kinds.get(kind).length, dot(kind), KINDS[kind][1]),
      ...reasons.map(([reason, some]) => row("row quiet", some.length, make("span", { style: "margin-left:18px" }, reason)))];
  });
}

function pointPanel() {
  const { trial } = choice;
  const here = trialsAt.get(choice.point).filter((one) => isShown(one));
  const scene = trial.scene ? [make("a", { href: trial.scene }, "Its scene"), make("code", {}, `maniple play ${trial.scene}`)] : [];
  return [
    make("b", {}, `Point ${choice.point}, at [${points[choice.point].map(tenths).join(", ")}]`),
    make("p", {}, trial.text),
    make("p", { className: "quiet" }, trial.width ? `The widest gap is ${trial.width.toFixed(2)} m.` : ""),
    ...scene,
    make("h2", {}, "Trials here"),
    ...here.map((one) => button("row", one === trial, { trial: one }, make("span", {}, dot(kindOf(one)), label(one)),
      make("span", { className: "quiet" }, one.false_claim ?? one.reason ?? ""))),
  ];
}

function choose(change) {
  Object.assign(choice, change);
  const clear = { point: null, trial: null };
  const heights = ({ low, high }) => (high - low < 0.1 ? `${tenths(low)} m` : `${tenths(low)} to ${tenths(high)} m`);
  $("patterns").replaceChildren(...[null, ...settings.patterns].map(patternRow));
  $("radii").replaceChildren(...[null, ...settings.subject_radii].map((radius) =>
    button("", choice.radius === radius, { radius, ...clear }, radius ? `${radius} m` : "All")));
  $("storeys").replaceChildren(...[null, ...storeys].map((storey) =>
    button("", choice.storey === storey, { storey, ...clear }, storey ? heights(storey) : "All")));
  $("legend").replaceChildren(...legend());
  $("point").hidden = !choice.trial;
  if (choice.trial) $("point").replaceChildren(...pointPanel());
  draw();
}

function storeyOf(point) {
  return storeys.find(({ high }) => points[point][1] <= high);
}

function falseClaimRow(trial) {
  const row = make("button", { className: "row" }, make("span", {}, dot("false_claim"), label(trial)), trial.false_claim);
  row.onclick = () => {
    Object.assign(view, { x: points[trial.point][0], z: points[trial.point][2], scale: 50 });
    choose({ pattern: null, radius: null, storey: storeyOf(trial.point), point: trial.point, trial });
  };
  return row;
}

// The pointer.

function under(event) {
  return [view.x + (event.offsetX - canvas.clientWidth / 2) / view.scale, view.z + (event.offsetY - canvas.clientHeight / 2) / view.scale];
}

function pick([x, z]) {
  let found = { point: null, trial: null };
  let nearest = Math.min(settings.spacing / 2, pixels(16));
  for (const [point, here] of shownPoints()) {
    const far = Math.hypot(points[point][0] - x, points[point][2] - z);
    if (far > nearest) continue;
    nearest = far;
    found = { point, trial: here.find((trial) => trial.false_claim) ?? here.find((trial) => trial.scene) ?? here[0] };
  }
  choose(found);
}

let dragged = 0;
canvas.onpointerdown = () => (dragged = 0);
canvas.onpointermove = (event) => {
  if (!event.buttons) return;
  dragged += Math.hypot(event.movementX, event.movementY);
  view.x -= event.movementX / view.scale;
  view.z -= event.movementY / view.scale;
  draw();
};
canvas.onclick = (event) => dragged < 4 && pick(under(event));
canvas.ondblclick = fit;
canvas.onwheel = (event) => {
  event.preventDefault();
  const [x, z] = under(event);
  const factor = Math.min(Math.max(view.scale * Math.exp(-event.deltaY / 500), 0.01), 400) / view.scale;
  Object.assign(view, { x: x + (view.x - x) / factor, z: z + (view.z - z) / factor, scale: view.scale * factor });
  draw();
};
window.onresize = draw;

const [shard, shards] = report.shard;
document.title = $("title").textContent = `Audit of ${report.scene}`;
$("subtitle").textContent = `${totals.trials} trials at ${totals.points} points, ${settings.spacing} m apart` +
  (shards > 1 ? `; shard ${shard} of ${shards}` : "");
$("verdict").textContent = totals.false_claims ? `False claims: ${totals.false_claims}` : "No false claim";
$("verdict").className = totals.false_claims ? "false" : "";
$("false").append(...trials.filter((trial) => trial.false_claim).slice(0, 12).map(falseClaimRow));
choose({});
fit();
