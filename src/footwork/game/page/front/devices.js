// Reads the keyboard, the mouse and the gamepads, under the names that the game's bindings use.

const MOUSE = ["mouse_left", "mouse_middle", "mouse_right", "mouse_4", "mouse_5"];
// In the order of the standard mapping.
const PAD =
  "a b x y left_bumper right_bumper left_trigger right_trigger back start left_stick right_stick dpad_up dpad_down dpad_left dpad_right".split(
    " ",
  );
const NOTCH = 50; // pixels of scrolling
const LOCK_TIME = 700; // milliseconds after which a request for the pointer has evidently been refused

// A key is named for its place on a US keyboard.
const keyName = (code) =>
  code
    .replace(/^(Key|Digit|Arrow)/, "")
    .replace(/^(.+)(Left|Right)$/, "$2_$1")
    .toLowerCase();

export class Devices {
  #canvas;
  #locks;
  #active = false;
  #held = new Set();
  #pressed = [];
  #padHeld = new Set();
  #padSpent = new Set(); // held since before play began, so the button that resumes is no jump
  #pointer = [0, 0];
  #motion = [0, 0];
  #wheel = 0;
  #askedAt = 0;

  // With `locks`, the pointer is captured in play. `onLeave` is called when the player turns to something else.
  constructor(canvas, takenKeys, locks, onLeave) {
    this.#canvas = canvas;
    this.#locks = locks;
    const inPlay = (target, type, handle) =>
      target.addEventListener(type, (event) => this.#active && handle(event), { passive: false });
    inPlay(window, "keydown", (event) => {
      if (event.code === "Escape") return onLeave();
      if (event.ctrlKey || event.metaKey || event.altKey || !takenKeys.includes(keyName(event.code))) return;
      event.preventDefault();
      if (!event.repeat) this.#press(keyName(event.code));
    });
    inPlay(window, "keyup", (event) => this.#held.delete(keyName(event.code)));
    inPlay(canvas, "mousedown", (event) => {
      this.#lock();
      this.#point(event);
      this.#press(MOUSE[event.button]);
    });
    inPlay(window, "mouseup", (event) => {
      event.preventDefault(); // or a side button would leave the page
      this.#held.delete(MOUSE[event.button]);
    });
    addEventListener("mousemove", (event) => {
      this.#point(event);
      // Where the page may not capture the pointer, dragging looks round.
      if (document.pointerLockElement || event.buttons)
        this.#motion = [this.#motion[0] + event.movementX, this.#motion[1] + event.movementY];
    });
    inPlay(canvas, "wheel", (event) => {
      event.preventDefault();
      this.#wheel += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : NOTCH * event.deltaY;
    });
    inPlay(window, "contextmenu", (event) => event.preventDefault());
    inPlay(window, "blur", onLeave);
    inPlay(document, "pointerlockchange", () => document.pointerLockElement || onLeave());
  }

  get wantsClick() {
    return this.#locks && !document.pointerLockElement && performance.now() > this.#askedAt + LOCK_TIME;
  }

  capture() {
    this.#active = true;
    this.#held.clear();
    this.#padSpent = this.#padHeld;
    this.#pressed = [];
    this.#motion = [0, 0];
    this.#lock();
  }

  release() {
    this.#active = false;
    document.exitPointerLock?.();
  }

  // All since the last reading, with whether a gamepad asks to pause or to go on.
  read() {
    const pads = connectedPads();
    const down = new Set(pads.flatMap((pad) => PAD.filter((_, index) => pad.buttons[index]?.pressed)));
    const fresh = [...down].filter((name) => !this.#padHeld.has(name));
    this.#padSpent = new Set([...this.#padSpent].filter((name) => down.has(name)));
    const padHeld = [...down].filter((name) => !this.#padSpent.has(name));
    if (Math.abs(this.#wheel) >= NOTCH) {
      this.#pressed.push(this.#wheel > 0 ? "wheel_down" : "wheel_up");
      this.#wheel = 0;
    }
    const named = (keys, buttons) => [
      ...keys.map((name) => ["keys", name]),
      ...buttons.map((name) => ["gamepad", name]),
    ];
    const reading = {
      held: named([...this.#held], padHeld),
      pressed: named(this.#pressed, fresh),
      pointer: this.#pointer,
      mouse_motion: this.#motion,
      move_stick: mostTilted(pads, 0),
      look_stick: mostTilted(pads, 2),
    };
    [this.#padHeld, this.#pressed, this.#motion] = [down, [], [0, 0]];
    return { reading, toggles: fresh.includes("start"), confirms: fresh.includes("a") };
  }

  #press(name) {
    this.#held.add(name);
    this.#pressed.push(name);
  }

  #point(event) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    this.#pointer = [(event.clientX - width / 2) / height, event.clientY / height - 0.5];
  }

  // A browser refuses just after Esc, and with no click. The next click asks again.
  #lock() {
    this.#askedAt = performance.now();
    if (this.#locks && !document.pointerLockElement) this.#canvas.requestPointerLock?.()?.catch(() => {});
  }
}

function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad?.mapping === "standard");
  } catch {
    return []; // a host's frame may forbid them
  }
}

function mostTilted(pads, firstAxis) {
  const sticks = pads.map((pad) => pad.axes.slice(firstAxis, firstAxis + 2));
  return sticks.reduce((most, stick) => (Math.hypot(...stick) > Math.hypot(...most) ? stick : most), [0, 0]);
}
