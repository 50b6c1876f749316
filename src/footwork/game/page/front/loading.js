// Downloads everything, with a progress bar, and starts the game's Python.

import { byId } from "./dom.js";

// Of the bar. The rest is for starting.
const DOWNLOAD_SHARE = 0.7;
const STALL_SECONDS = 20;

// Its message is for the player.
export class Failure extends Error {}

const downloads = JSON.parse(byId("downloads").textContent);
const addressOf = (role) => new URL(downloads[role][0], document.baseURI);
const total = Object.values(downloads).reduce((sum, [, size]) => sum + size, 0);
let arrived = 0;
let stall;

function report(share, status) {
  byId("progress").value = share;
  byId("status").textContent = status;
}

function count(bytes) {
  arrived = Math.min(arrived + bytes, total);
  const megabytes = `${(arrived / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
  const say = (status) => report((DOWNLOAD_SHARE * arrived) / total, `${status} ${megabytes}`);
  say("Downloading:");
  clearTimeout(stall);
  clearTimeout(window.firstStall);
  stall = setTimeout(say, 1000 * STALL_SECONDS, "The download has stalled. Check the connection. It has");
}

// Python will block the page, so the bar gets a chance to be drawn first.
function announce(share, status) {
  clearTimeout(stall);
  report(share, status);
  return new Promise((resolve) => setTimeout(resolve, 30));
}

async function guarded(role, download) {
  const address = addressOf(role);
  try {
    return await download(address);
  } catch (cause) {
    const name = address.pathname.split("/").pop();
    throw new Failure(`${name} couldn't be downloaded from ${address.host}. Check the connection.`, { cause });
  }
}

function blobOf(role) {
  return guarded(role, async (address) => {
    // A cached file from an earlier export wouldn't fit the rest.
    const isOurs = address.origin === location.origin;
    const response = await fetch(address, { cache: isOurs ? "no-cache" : "default" });
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    const chunks = [];
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      count(read.value.length);
    }
    const blob = new Blob(chunks);
    if (isOurs && blob.size !== downloads[role][1]) throw new Error("It isn't the size that it should be.");
    return blob;
  });
}

async function moduleOf(role, ...alsoBrings) {
  const module = await guarded(role, (address) => import(address));
  for (const each of [role, ...alsoBrings]) count(downloads[each][1]);
  return module;
}

async function startPython({ loader, runtime, wasm, stdlib, lock }) {
  // Pyodide has no option for a binary that is already here, and hangs if a host gives it the wrong type.
  const realFetch = window.fetch;
  const binary = new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  window.fetch = async (address, options) => (`${address}`.endsWith(".wasm") ? binary : realFetch(address, options));
  try {
    if (!WebAssembly.validate(await wasm.arrayBuffer())) throw new Failure("This browser is too old to run the game.");
    return await loader.loadPyodide({
      indexURL: new URL(".", addressOf("wasm")).href,
      createPyodideModule: runtime.default,
      stdLibURL: URL.createObjectURL(stdlib),
      lockFileContents: await lock.text(),
    });
  } finally {
    window.fetch = realFetch;
  }
}

export async function load() {
  count(0);
  const blobs = ["wasm", "stdlib", "lock", "scripts", "level", "setup", "contents", "assets"];
  const pending = {
    loader: moduleOf("loader"),
    runtime: moduleOf("runtime"),
    drawing: moduleOf("three", "three_core").then(() =>
      import("./drawing/view.js").catch((cause) => {
        throw new Failure("Part of the game couldn't be downloaded.", { cause });
      }),
    ),
    ...Object.fromEntries(blobs.map((role) => [role, blobOf(role)])),
  };
  const got = Object.fromEntries(
    await Promise.all(Object.entries(pending).map(async ([role, each]) => [role, await each])),
  );

  await announce(DOWNLOAD_SHARE, "Starting Python");
  const python = await startPython(got);
  await announce(0.82, "Starting the game");
  python.unpackArchive(await got.scripts.arrayBuffer(), "zip");
  const { Page } = python.pyimport("footwork.game.page.runtime");
  await announce(0.92, "Building the level");
  const level = python.toPy(await got.level.arrayBuffer());
  const page = Page(await got.setup.text(), level);
  level.destroy();

  return { python, page, View: got.drawing.View, scenery: await unpacked(got.contents, got.assets) };
}

async function unpacked(contents, assets) {
  const inflated = new Response(assets.stream().pipeThrough(new DecompressionStream("deflate")));
  return { contents: JSON.parse(await contents.text()), assets: await inflated.arrayBuffer() };
}

// Of another of a server's levels.
export async function sceneryOf(digest) {
  const blobs = ["json", "bin"].map(async (suffix) => {
    const response = await fetch(`footwork-web/levels/${digest}.${suffix}`).catch(() => null);
    if (!response?.ok) throw new Failure("The server's next level couldn't be downloaded.");
    return response.blob();
  });
  return unpacked(...(await Promise.all(blobs)));
}
