// Starts the game, and runs its frames. All that it decides is when to pause.

import { Devices } from "./devices.js";
import { byId } from "./dom.js";
import { Hud } from "./hud.js";
import { Failure, load } from "./loading.js";
import { setUpMenu } from "./menu.js";
import { Speaker } from "./speaker.js";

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

async function start() {
  const context = openGraphics();
  const { python, page, contents, assets } = await load();
  window.footwork = { python, page }; // for the console
  const [{ Painter }, { World }] = await Promise.all([
    import("./painter.js"),
    import(contents.planar ? "./world_2d.js" : "./world_3d.js"),
  ]).catch((cause) => {
    throw new Failure("Part of the game couldn't be downloaded.", { cause });
  });
  const painter = new Painter(context, contents, assets);
  const world = new World(painter, contents.scenery);
  page.take_art(JSON.stringify(Object.keys(contents.scenery.entities ?? {})));
  const controls = JSON.parse(page.controls());
  const devices = new Devices(canvas, controls.taken, !contents.planar, pause);
  const speaker = new Speaker(contents.sounds, assets);
  const hud = new Hud(controls);
  const frame = page.frame.copy();
  classList.toggle("planar", contents.planar);

  function step(seconds, reading) {
    const result = frame(seconds, JSON.stringify(reading), painter.fit());
    const [text, bytes] = result.toJs();
    result.destroy();
    const shown = JSON.parse(text);
    painter.numbers = new Float64Array(bytes.buffer);
    painter.keepMeshes(shown.meshes);
    world.draw(shown.scene);
    if (devices.wantsClick && shown.device === "keys") shown.prompts.push("Click to look with the mouse");
    hud.show(shown);
    speaker.play(shown.sounds);
  }

  const redraw = () => step(0, { held: [], pressed: [] });

  function pause() {
    if (dataset.state !== "playing") return;
    dataset.state = "paused";
    devices.release();
    byId("play").focus();
  }

  function play() {
    if (dataset.state !== "paused") return;
    dataset.state = "playing";
    byId("play").textContent = "Resume";
    devices.capture();
  }

  let last = performance.now();
  function onFrame(now) {
    try {
      const { reading, toggles, confirms } = devices.read();
      if (dataset.state === "paused" && (toggles || confirms)) play();
      else if (toggles) pause();
      else if (dataset.state === "playing") step(Math.max(now - last, 0) / 1000, reading);
      last = now;
      if (dataset.state !== "failed") requestAnimationFrame(onFrame);
    } catch (error) {
      fail(error);
    }
  }

  setUpMenu(controls, page.settings, speaker, play);
  addEventListener("resize", () => dataset.state === "paused" && redraw());
  redraw();
  if (dataset.state === "failed") return;
  dataset.state = "paused";
  byId("play").focus({ preventScroll: true });
  requestAnimationFrame(onFrame);
}

start().catch(fail);
