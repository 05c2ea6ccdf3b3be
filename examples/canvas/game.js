/** @file Six karts race on a canvas. The page is index.html, and kart.js is the physics. */

import { Behaviour, init, KartwitError, Race, Track } from "kartwit";
import { KART, Kart } from "./kart.js";

/** @import { Point } from "kartwit" */

const STEP = 1 / 60; // s
const COUNTDOWN = 1; // s
const [WIDTH, SCALE] = [11, 8]; // m of road; pixels to the metre
// prettier-ignore
const CENTRE_LINE = [
  [110, 122], [160, 121], [184, 98], [168, 72], [180, 40], [160, 16], [128, 28], [112, 66], [84, 74], [70, 40],
  [44, 17], [17, 38], [26, 76], [20, 108], [52, 122],
].map(([x, y]) => ({ x, y }));
const FIELD = [
  { name: "Easy", colour: "#7fdc7a", files: ["easy.yaml"] },
  { name: "Normal", colour: "#ffd75e", files: ["normal.yaml"] },
  { name: "Blocker", colour: "#d79bff", files: ["hard.yaml", "blocker.yaml"] },
  { name: "Expert", colour: "#62c6ff", files: ["expert.yaml"] },
  { name: "Red", colour: "#ff6b5e", files: ["racer.yaml"] },
  { name: "White", colour: "#ffffff", files: ["racer.yaml"] },
];

/** @type {<T extends Element>(selector: string, type: new () => T) => T} */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

await init();
const track = Track.loop(CENTRE_LINE, WIDTH, { axes: "2d_screen" });
const race = new Race(track, { laps: 0 });
const entrants = FIELD.map(({ name, colour, files }, slot) => {
  const racer = race.addRacer({ name, behaviour: Behaviour.loadRacing(files), vehicle: KART, calibrate: true });
  const { position, forward } = track.gridSlot(slot, { count: FIELD.length, vehicle: KART });
  const kart = new Kart();
  kart.place(position, forward);
  return { name, colour, racer, kart, human: false };
});
const [red, white] = entrants.slice(-2);
/** @type {Set<string>} */
const keys = new Set();
let time = 0;

// ---- One physics step: tell kartwit the state, update, and apply the controls ----

function step() {
  const onGrid = time < COUNTDOWN;
  for (const { racer, kart } of entrants) {
    const { position, forward, velocity, touching } = kart;
    racer.setState({ position, forward, velocity, touching, onGrid });
    kart.touching = false;
  }
  race.update(STEP);
  for (const { racer, kart, human } of entrants) {
    const controls = racer.controls();
    if (controls.warp) kart.place(controls.warpPosition, controls.warpForward);
    else if (!onGrid) kart.drive(human ? readKeys(kart) : controls, !racer.standing().offRoad, STEP);
  }
  entrants.forEach(({ kart }, i) => entrants.slice(0, i).forEach((other) => kart.collide(other.kart)));
  time += STEP;
}

// ---- The player and the designer ----

/** @param {Kart} kart */
function readKeys(kart) {
  const held = (/** @type {string} */ arrow) => Number(keys.has(`Arrow${arrow}`));
  const reverse = held("Down") === 1 && kart.speed <= 0;
  const throttle = reverse ? 1 : held("Up");
  return { steer: held("Right") - held("Left"), throttle, brake: reverse ? 0 : held("Down"), reverse };
}

const editor = find("#behaviour", HTMLTextAreaElement);

addEventListener("keydown", (event) => {
  if (!event.key.startsWith("Arrow") || event.target === editor) return;
  event.preventDefault();
  keys.add(event.key);
  white.racer.setBehaviour(null);
  white.human = true;
});
addEventListener("keyup", (event) => keys.delete(event.key));
addEventListener("blur", () => keys.clear());

/** If the text has an error, the last good behaviour keeps driving. */
function reload() {
  const messages = find("pre", HTMLPreElement);
  messages.textContent = "";
  try {
    const behaviour = Behaviour.parseRacing("red.yaml", editor.value, {
      onWarning: ({ text }) => messages.append(`${text}\n`),
    });
    red.racer.setBehaviour(behaviour);
    behaviour.dispose(); // the race keeps it for as long as it is in use
  } catch (error) {
    if (!(error instanceof KartwitError)) throw error;
    messages.textContent = error.message;
  }
}
editor.addEventListener("input", reload);
reload();

// ---- Drawing ----

const pen = /** @type {CanvasRenderingContext2D} */ (find("canvas", HTMLCanvasElement).getContext("2d"));
const road = new Path2D();
for (let distance = 0; distance < track.info().length; distance++) {
  const { x, y } = track.pointAt({ distance });
  road.lineTo(x, y);
}
road.closePath();

/** @type {(path: Path2D, colour: string, width: number, dashes?: number[]) => void} */
function stroke(path, colour, width, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
  pen.setLineDash(dashes);
  pen.stroke(path);
}

/** @type {(from: Point, to: Point) => Path2D} */
const segment = (from, to) => new Path2D(`M ${from.x} ${from.y} L ${to.x} ${to.y}`);

function drawTrack() {
  pen.setTransform(SCALE, 0, 0, SCALE, 0, 0);
  pen.fillStyle = "#27452f";
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  stroke(road, "#c9ced4", WIDTH + 0.8);
  stroke(road, "#3a4048", WIDTH);
  stroke(segment(track.pointAt({ offset: WIDTH / 2 }), track.pointAt({ offset: -WIDTH / 2 })), "#fff", 1, [1, 1]);
}

function drawOverlay() {
  for (const shape of race.draw(null, { edges: false, candidates: false, actions: false })) {
    if (shape.kind === "line") stroke(segment(shape.from, shape.to), shape.colour, 0.2);
  }
}

/** @param {(typeof entrants)[0]} entrant */
function drawKart({ kart, colour }) {
  pen.save();
  pen.translate(kart.position.x, kart.position.y);
  pen.rotate(kart.heading);
  pen.fillStyle = colour;
  pen.fillRect(-KART.length / 2, -KART.width / 2, KART.length, KART.width);
  pen.fillStyle = "#14181d";
  pen.fillRect(0.2, -0.5, 0.5, 1);
  pen.restore();
}

function showStandings() {
  const table = find("tbody", HTMLTableSectionElement);
  table.replaceChildren();
  const placed = entrants.map((entrant) => ({ ...entrant, ...entrant.racer.standing() }));
  for (const { name, colour, racer, human, laps, bestLap } of placed.sort((a, b) => a.place - b.place)) {
    const row = table.insertRow();
    const action = human ? "you" : racer.decision().action;
    for (const text of [name, laps + 1, bestLap ? bestLap.toFixed(2) : "", action ?? ""]) {
      row.insertCell().textContent = String(text);
    }
    row.cells[0].style.color = colour;
  }
}

let [lastFrame, owed] = [performance.now(), 0];

/** @param {number} now */
function frame(now) {
  // A tab that has been hidden does not make up for all the time that it lost.
  for (owed += Math.min((now - lastFrame) / 1000, 0.25); owed >= STEP; owed -= STEP) step();
  lastFrame = now;
  drawTrack();
  if (find("#overlay", HTMLInputElement).checked) drawOverlay();
  entrants.forEach(drawKart);
  showStandings();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
