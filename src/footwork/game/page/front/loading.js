// Downloads everything, with a progress bar, and starts the game's Python.

import { byId } from "./dom.js";

// Of the bar. The rest is for starting.
const DOWNLOAD_SHARE = 0.7;
const STALL_SECONDS = 20;
const DOUBT_SECONDS = 5;
const TOO_OLD = "This browser is too old to run the game.";

// Its message is for the player.
export class Failure extends Error {}

const downloads = JSON.parse(byId("downloads").textContent);
const addressOf = (role) => new URL(downloads[role][0], document.baseURI);
const textOf = (bytes) => new TextDecoder().decode(bytes);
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
  if (arrived < total) say("Downloading:");
  else report(DOWNLOAD_SHARE, "Starting Python");
  clearTimeout(stall);
  clearTimeout(window.firstStall);
  if (arrived < total)
    stall = setTimeout(say, 1000 * STALL_SECONDS, "The download has stalled. Check the connection. It has");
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

function bytesOf(role, onChunk = () => {}) {
  return guarded(role, async (address) => {
    // A cached file from an earlier export wouldn't fit the rest.
    const isOurs = address.origin === location.origin;
    const response = await fetch(address, { cache: isOurs ? "no-cache" : "default" });
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    const chunks = [];
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      onChunk(read.value);
      count(read.value.length);
    }
    // A Blob would cost a trip to another process and back.
    const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
    chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
    if (isOurs && bytes.length !== downloads[role][1]) throw new Error("It isn't the size that it should be.");
    return bytes;
  });
}

async function moduleOf(role) {
  const module = await guarded(role, (address) => import(address));
  count(downloads[role][1]);
  return module;
}

// It starts while its binary and its library are still on their way, so that the binary is compiled as it comes.
async function startPython(library) {
  let feed;
  const body = new ReadableStream({ start: (controller) => (feed = controller) });
  const wasm = bytesOf("wasm", (chunk) => feed.enqueue(chunk));
  let doubt;
  // Pyodide hangs if the browser can't run the binary. Checking takes time, so it is left until the start seems slow.
  const failure = wasm.then(async (bytes) => {
    feed.close();
    await new Promise((resolve) => (doubt = setTimeout(resolve, 1000 * DOUBT_SECONDS)));
    if (!WebAssembly.validate(bytes)) throw new Failure(TOO_OLD);
    return new Promise(() => {});
  });
  // It has no option for files that we fetch ourselves, and hangs if a host gives the binary the wrong type.
  const realFetch = window.fetch;
  const start = async () => {
    const [loader, runtime, lock] = await Promise.all([moduleOf("loader"), moduleOf("runtime"), bytesOf("lock")]);
    window.fetch = async (address, options) => {
      if (`${address}`.endsWith(".wasm"))
        return new Response(body, { headers: { "Content-Type": "application/wasm" } });
      return `${address}`.endsWith(".zip") ? new Response(await library) : realFetch(address, options);
    };
    const indexURL = new URL(".", addressOf("wasm")).href;
    return loader.loadPyodide({ indexURL, createPyodideModule: runtime.default, lockFileContents: textOf(lock) });
  };
  try {
    return await Promise.race([start(), failure]);
  } finally {
    clearTimeout(doubt);
    window.fetch = realFetch;
  }
}

const allOf = async (pending) =>
  Object.fromEntries(await Promise.all(Object.entries(pending).map(async ([role, each]) => [role, await each])));

// The site's own files are on their way while `prepare` runs, and the libraries follow if it succeeds.
export async function load(prepare) {
  count(0);
  const roles = ["stdlib", "scripts", "level", "setup", "contents", "assets"];
  const isOwn = (role) => downloads[role][0].startsWith("./footwork-web/");
  const own = Object.fromEntries(roles.filter(isOwn).map((role) => [role, bytesOf(role)]));
  const prepared = prepare();
  const files = Object.fromEntries(roles.map((role) => [role, own[role] ?? bytesOf(role)]));
  const drawing = guarded("three", (address) => import(address)).then(async () => {
    const module = await import("./drawing/view.js").catch((cause) => {
      throw new Failure("Part of the game couldn't be downloaded.", { cause });
    });
    count(downloads.three[1] + downloads.three_core[1]);
    return module;
  });
  const { python, scenery, scripts, level, setup, view } = await allOf({
    python: startPython(files.stdlib),
    library: files.stdlib,
    view: drawing,
    scenery: Promise.all([files.contents, files.assets]).then((both) => unpacked(...both)),
    scripts: files.scripts,
    level: files.level,
    setup: files.setup.then(textOf),
  });
  clearTimeout(stall);
  report(0.85, "Starting the game");
  await new Promise((resolve) => setTimeout(resolve)); // Python will block the page, so the bar gets its chance first
  python.unpackArchive(scripts, "zip");
  const data = python.toPy(level);
  const page = python.pyimport("footwork.game.page.runtime").Page(setup, data);
  data.destroy();
  return { prepared, python, page, View: view.View, scenery };
}

async function unpacked(contents, assets) {
  const inflated = new Response(new Response(assets).body.pipeThrough(new DecompressionStream("deflate")));
  return { contents: JSON.parse(textOf(contents)), assets: await inflated.arrayBuffer() };
}

// Of another of a server's levels.
export async function sceneryOf(digest) {
  const both = ["json", "bin"].map(async (suffix) => {
    const response = await fetch(`footwork-web/levels/${digest}.${suffix}`).catch(() => null);
    if (!response?.ok) throw new Failure("The server's next level couldn't be downloaded.");
    return response.arrayBuffer();
  });
  return unpacked(...(await Promise.all(both)));
}
