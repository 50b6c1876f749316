// A stick under the left thumb, the look under the right, and a button for each thing that the profile can do.

import { byId, element, setStyle } from "../dom.js";

const REACH = 0.11; // of the screen's shorter side, at which a stick is fully tilted
const LOOK_SPEED = 2.2; // times a mouse's

export class Touch {
  #fingers = new Map();
  #pressed = [];
  #motion = [0, 0];

  constructor(onPause) {
    const layer = byId("thumbs");
    const use = (isTouch) => document.body.classList.toggle("touch", isTouch);
    use(matchMedia("(not (any-pointer: fine)) and (any-pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => use(event.pointerType === "touch"), true);
    layer.addEventListener("pointerdown", (event) => this.#begin(event));
    layer.addEventListener("pointermove", (event) => this.#move(event));
    for (const type of ["pointerup", "pointercancel"]) layer.addEventListener(type, (event) => this.#end(event));
    byId("pause").addEventListener("click", onPause);
  }

  // Each is an action with its label. The first is the largest, and lies under the thumb.
  showButtons({ main, minor }) {
    const button = ([action, label]) => Object.assign(element("b", [label]), { action });
    byId("actions").replaceChildren(...main.map(button));
    byId("extras").replaceChildren(...minor.map(button));
  }

  release() {
    for (const pointerId of this.#fingers.keys()) this.#end({ pointerId });
  }

  // In a side view, dragging aims as a stick does.
  read(isPlanar) {
    const fingers = [...this.#fingers.values()];
    const tilt = (isStick) => fingers.find((each) => each.isStick === isStick && each.tilt)?.tilt ?? [0, 0];
    const reading = {
      held: fingers.map(({ button }) => button?.action).filter(Boolean),
      pressed: this.#pressed,
      motion: isPlanar ? [0, 0] : this.#motion,
      move: tilt(true),
      look: isPlanar ? tilt(false) : [0, 0],
    };
    [this.#pressed, this.#motion] = [[], [0, 0]];
    return reading;
  }

  #begin(event) {
    if (event.pointerType !== "touch" || event.target.id === "pause") return;
    event.preventDefault(); // or the browser would make up a click
    const button = event.target.action ? event.target : null;
    const at = [event.clientX, event.clientY];
    const isStick = !button && at[0] < innerWidth / 2;
    this.#fingers.set(event.pointerId, { button, isStick, origin: at, last: at });
    button?.classList.add("down");
    if (button) this.#pressed.push(button.action);
    if (isStick) setStyle(byId("stick"), { left: `${at[0]}px`, top: `${at[1]}px` });
  }

  #move({ pointerId, clientX: x, clientY: y }) {
    const finger = this.#fingers.get(pointerId);
    if (!finger) return;
    const [right, down] = [x - finger.origin[0], y - finger.origin[1]];
    const size = Math.max(Math.hypot(right, down), REACH * Math.min(innerWidth, innerHeight));
    finger.tilt = [right / size, down / size];
    if (finger.isStick) setStyle(byId("stick"), { "--x": finger.tilt[0], "--y": finger.tilt[1] });
    else this.#motion = [x, y].map((at, axis) => this.#motion[axis] + LOOK_SPEED * (at - finger.last[axis]));
    finger.last = [x, y];
  }

  #end({ pointerId }) {
    const finger = this.#fingers.get(pointerId);
    this.#fingers.delete(pointerId);
    finger?.button?.classList.remove("down");
    if (finger?.isStick) byId("stick").removeAttribute("style");
  }
}
