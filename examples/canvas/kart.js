/** @file The game's own physics, in metres, with x to the right and y down the screen. kartwit knows none of it. */

/**
 * @import { Controls, Point } from "kartwit"
 * @typedef {Pick<Controls, "steer" | "throttle" | "brake" | "reverse">} Pad
 */

/** All that the bots are told. They learn the rest as they drive. */
export const KART = { length: 2.6, width: 1.5, topSpeed: 26 };

const [ENGINE, BRAKES, GRIP] = [8, 14, 14]; // m/s²
const FULL_LOCK = 5; // m of radius
const STEERING_LAG = 0.1; // s
const GRASS_SPEED = 9; // m/s
const CONTACT = 1.7; // m between two karts' centres

export class Kart {
  position = { x: 0, y: 0 };
  /** Radians clockwise from the right. */
  heading = 0;
  speed = 0;
  touching = false;
  #wheel = 0;

  get forward() {
    return { x: Math.cos(this.heading), y: Math.sin(this.heading) };
  }

  get velocity() {
    return { x: this.forward.x * this.speed, y: this.forward.y * this.speed };
  }

  /** @type {(position: Point, forward: Point) => void} */
  place({ x, y }, forward) {
    this.position = { x, y };
    this.heading = Math.atan2(forward.y, forward.x);
    this.speed = 0;
  }

  /** @type {(pad: Pad, onRoad: boolean, dt: number) => void} */
  drive(pad, onRoad, dt) {
    const tooFast = Math.abs(this.speed) > (onRoad ? KART.topSpeed : GRASS_SPEED);
    const braking = BRAKES * (tooFast ? 1 : pad.brake);
    this.speed = Math.sign(this.speed) * Math.max(Math.abs(this.speed) - braking * dt, 0);
    this.speed = Math.min(this.speed + (pad.reverse ? -ENGINE : ENGINE) * pad.throttle * dt, KART.topSpeed);
    this.#wheel += ((pad.steer - this.#wheel) * dt) / STEERING_LAG;
    const tightest = Math.min(1 / FULL_LOCK, GRIP / Math.max(this.speed ** 2, 1));
    this.heading += this.#wheel * tightest * this.speed * dt;
    this.#move(this.velocity, dt);
  }

  /** Pushes two karts apart if they overlap. @param {Kart} other */
  collide(other) {
    const apart = { x: other.position.x - this.position.x, y: other.position.y - this.position.y };
    const distance = Math.hypot(apart.x, apart.y);
    if (distance >= CONTACT || distance === 0) return;
    const push = (CONTACT - distance) / distance / 2;
    this.#move(apart, -push);
    other.#move(apart, push);
    this.touching = other.touching = true;
  }

  /** @type {(direction: Point, amount: number) => void} */
  #move({ x, y }, amount) {
    this.position = { x: this.position.x + x * amount, y: this.position.y + y * amount };
  }
}
