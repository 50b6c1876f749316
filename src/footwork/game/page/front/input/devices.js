// Reads the keyboard, the mouse and the gamepads, under the names that the game's bindings use.

export const MOUSE = ["mouse_left", "mouse_middle", "mouse_right", "mouse_4", "mouse_5"];
// In the order of the standard mapping.
const PAD =
  "a b x y left_bumper right_bumper left_trigger right_trigger back start left_stick right_stick dpad_up dpad_down dpad_left dpad_right".split(
    " ",
  );
const NOTCH = 50; // pixels of scrolling
const GESTURE_GAP = 200; // milliseconds with no scrolling, which end a swipe
const DOUBLE_CLICK = 500; // milliseconds
const LOCK_TIME = 700; // milliseconds after which a request for the pointer has evidently been refused

// A key is named for its place on a US keyboard.
export const keyName = (code) =>
  code
    .replace(/^(Key|Digit|Arrow)/, "")
    .replace(/^(.+)(Left|Right)$/, "$2_$1")
    .toLowerCase();

export class Devices {
  takenKeys = [];
  isFresh = false; // play has begun since the last reading
  #canvas;
  #touch;
  #isPlanar = true;
  #active = false;
  #held = new Set();
  #pressed = [];
  #padHeld = new Set();
  #padSpent = new Set(); // held since before play began, so the button that resumes is no jump
  #pointer = [0, 0];
  #motion = [0, 0];
  #scroll = { at: -Infinity };
  #askedAt = 0;
  #capturedAt = 0;

  // `onLeave` is called when the player turns to something else.
  constructor(canvas, touch, onLeave) {
    [this.#canvas, this.#touch] = [canvas, touch];
    const inPlay = (target, type, handle) =>
      target.addEventListener(type, (event) => this.#active && handle(event), { passive: false });
    // Keys are followed behind the card too, so that one which is held across it counts.
    addEventListener("keydown", (event) => {
      const name = keyName(event.code);
      if (event.code === "Escape") return this.#active && onLeave();
      if (event.ctrlKey || event.metaKey || event.altKey || !this.takenKeys.includes(name)) return;
      if (this.#active) event.preventDefault();
      if (this.#active && !event.repeat) this.#press(name);
      else this.#held.add(name);
    });
    addEventListener("keyup", (event) => this.#held.delete(keyName(event.code)), true);
    addEventListener("blur", () => this.#held.clear());
    inPlay(canvas, "mousedown", (event) => {
      this.#lock();
      this.#point(event);
      const isSecondOnCard = event.button === 0 && performance.now() < this.#capturedAt + DOUBLE_CLICK;
      if (!(isSecondOnCard && event.detail > 1)) this.#press(MOUSE[event.button]);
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
      this.#turnWheel(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : NOTCH), event.timeStamp);
    });
    inPlay(window, "contextmenu", (event) => event.preventDefault());
    inPlay(window, "blur", onLeave);
    inPlay(document, "pointerlockchange", () => document.pointerLockElement || this.#isPlanar || onLeave());
  }

  get #locks() {
    return !this.#isPlanar && !document.body.classList.contains("touch");
  }

  setPlanar(isPlanar) {
    this.#isPlanar = isPlanar;
    if (isPlanar) document.exitPointerLock?.();
  }

  get wantsClick() {
    return this.#locks && !document.pointerLockElement && performance.now() > this.#askedAt + LOCK_TIME;
  }

  capture() {
    this.#active = this.isFresh = true;
    this.#capturedAt = performance.now();
    this.#padSpent = this.#padHeld;
    this.#pressed = [];
    this.#motion = [0, 0];
    this.#lock();
  }

  release() {
    this.#active = false;
    for (const name of MOUSE) this.#held.delete(name);
    this.#touch.release();
    document.exitPointerLock?.();
  }

  // All since the last reading, with the gamepad's new presses apart, for the card.
  read() {
    const pads = connectedPads();
    const down = new Set(pads.flatMap((pad) => PAD.filter((_, index) => pad.buttons[index]?.pressed)));
    const fresh = [...down].filter((name) => !this.#padHeld.has(name));
    this.#padSpent = new Set([...this.#padSpent].filter((name) => down.has(name)));
    const padHeld = [...down].filter((name) => !this.#padSpent.has(name));
    const touch = this.#touch.read(this.#isPlanar);
    const named = (devices) => Object.entries(devices).flatMap(([device, all]) => all.map((name) => [device, name]));
    const reading = {
      held: named({ keys: [...this.#held], gamepad: padHeld, touch: touch.held }),
      pressed: named({ keys: this.#pressed, gamepad: fresh, touch: touch.pressed }),
      pointer: this.#pointer,
      mouse_motion: this.#motion.map((each, axis) => each + touch.motion[axis]),
      move_stick: mostTilted([touch.move, ...pads.map((pad) => pad.axes.slice(0, 2))]),
      look_stick: mostTilted([touch.look, ...pads.map((pad) => pad.axes.slice(2, 4))]),
    };
    [this.#padHeld, this.#pressed, this.#motion, this.isFresh] = [down, [], [0, 0], false];
    return { reading, padPresses: fresh };
  }

  // A wheel's notches are all alike, and each counts. A swipe on a trackpad is many unlike events, and counts once.
  #turnWheel(pixels, now) {
    if (now > this.#scroll.at + GESTURE_GAP) this.#scroll = { notch: Math.abs(pixels), sum: 0, isSpent: false };
    const scroll = Object.assign(this.#scroll, { at: now });
    if (Math.abs(pixels) !== scroll.notch || scroll.notch < NOTCH) scroll.notch = 0;
    scroll.sum += pixels;
    if (Math.abs(scroll.sum) < NOTCH || (scroll.isSpent && !scroll.notch)) return;
    this.#pressed.push(scroll.sum > 0 ? "wheel_down" : "wheel_up");
    Object.assign(scroll, { sum: 0, isSpent: true });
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

function mostTilted(sticks) {
  return sticks.reduce((most, stick) => (Math.hypot(...stick) > Math.hypot(...most) ? stick : most), [0, 0]);
}
