// Starts the game, and runs its frames. All that it decides is when to pause.

import { byId } from "./dom.js";
import { Hud } from "./hud.js";
import { Devices } from "./input/devices.js";
import { Rebinding } from "./input/rebinding.js";
import { Touch } from "./input/touch.js";
import { Failure, load, sceneryOf } from "./loading.js";
import { setUpMenu, showControls, workCard } from "./menu.js";
import { join } from "./online/joining.js";
import { Speaker } from "./speaker.js";

const HIDDEN_FRAME = 100; // milliseconds

const canvas = byId("view");
const { dataset, classList } = document.body;

function fail(error) {
  console.error(error);
  if (error instanceof Failure) showFailure(error.message, error.cause?.message);
  else {
    // A traceback says most after its last frame: the exception, and then any notes.
    const text = String(error.message ?? error).trim();
    const lines = text.split("\n");
    const ending = lines.slice(lines.findLastIndex((line) => line.startsWith(" ")) + 1).join(" ");
    showFailure(`The game stopped: ${ending || lines.at(-1)}`, lines.length > 1 ? text : "");
    byId("detail").scrollTop = byId("detail").scrollHeight;
  }
}

function openGraphics() {
  const context = canvas.getContext("webgl2", { antialias: true, powerPreference: "high-performance" });
  if (!context)
    throw new Failure(
      "This game needs WebGL 2, which this browser lacks or has turned off. Try turning on graphics acceleration, or another browser.",
    );
  if (!window.WebAssembly)
    throw new Failure("This game needs WebAssembly, which this browser lacks or has turned off.");
  canvas.addEventListener("webglcontextlost", () => fail(new Failure("The browser took WebGL away from the game.")));
  return context;
}

// In a frame, it takes the keyboard only if it has it already.
function offerPlay() {
  if (window === top || document.hasFocus()) byId("play").focus({ preventScroll: true });
}

async function start() {
  const { prepared: context, python, page, View, scenery } = await load(openGraphics);
  window.footwork = { python, page }; // for the console
  const frame = page.frame.copy();
  const speaker = new Speaker(scenery.contents.sounds, scenery.assets);
  const [hud, touch] = [new Hud(), new Touch(pause)];
  const devices = new Devices(canvas, touch, pause);
  const rebinding = new Rebinding(page, showBindings);
  let [view, level, last] = [null, null, performance.now()];

  function showBindings() {
    const controls = JSON.parse(page.controls());
    [hud.controls, devices.takenKeys] = [controls, controls.taken];
    showControls(controls);
    rebinding.show(controls.actions);
    touch.showButtons(controls.touch);
  }

  async function enter(digest) {
    view?.dispose();
    [view, level] = [null, digest];
    const { contents, assets } = digest === scenery.contents.level ? scenery : await sceneryOf(digest);
    if (level !== digest) return;
    view = new View(context, contents, assets);
    page.take_art(JSON.stringify(Object.keys(contents.scenery.entities ?? {})));
    classList.toggle("planar", contents.planar);
    devices.setPlanar(contents.planar);
    showBindings();
  }

  // With no reading, the character rests.
  function step(seconds, reading) {
    const result = frame(seconds, JSON.stringify(reading), view && !document.hidden ? view.fit() : 0);
    const [text, bytes] = result.toJs();
    result.destroy();
    const shown = JSON.parse(text);
    if (shown.ending) throw new Failure(`The game ended: ${shown.ending}.`);
    if (shown.level !== level) enter(shown.level).catch(fail);
    else if (shown.scene) {
      view.draw(shown, new Float64Array(bytes.buffer));
      if (devices.wantsClick && shown.device === "keys") shown.prompts.push("Click to look with the mouse");
      hud.show(shown);
      speaker.play(shown.sounds);
    }
  }

  function pause() {
    if (dataset.state !== "playing") return;
    dataset.state = "paused";
    devices.release();
    step(0, null);
    offerPlay();
  }

  function play() {
    if (dataset.state !== "paused") return;
    dataset.state = "playing";
    byId("play").textContent = "Resume";
    devices.capture();
  }

  function run(now) {
    try {
      const { reading, padPresses } = devices.read();
      const seconds = Math.max(now - last, 0) / 1000;
      last = Math.max(now, last);
      for (const button of padPresses) {
        if (rebinding.isWaiting) rebinding.choose("gamepad", button);
        else if (button === "start") dataset.state === "playing" ? pause() : play();
        else if (dataset.state !== "playing") workCard(button);
      }
      const plays = dataset.state === "playing" && !devices.isFresh;
      if (level !== null && (plays || page.is_online)) step(seconds, plays ? reading : null);
    } catch (error) {
      fail(error);
    }
  }

  function onFrame(now) {
    run(now);
    if (dataset.state !== "failed") requestAnimationFrame(onFrame);
  }

  // A hidden tab gets no frames and few timers, but it does get the server's packets.
  function onData() {
    const now = performance.now();
    if (document.hidden && dataset.state !== "failed" && now > last + HIDDEN_FRAME) run(now);
  }

  requestAnimationFrame(onFrame);
  if (page.is_online) await join(page, onData);
  await enter(page.level);
  setUpMenu(page.settings, (volume) => (speaker.volume = volume), play);
  addEventListener("resize", () => dataset.state === "paused" && step(0, null));
  document.addEventListener("visibilitychange", () => document.hidden && pause());
  step(0, null);
  if (dataset.state === "failed") return;
  dataset.state = "paused";
  offerPlay();
}

start().catch(fail);
