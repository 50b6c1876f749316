// What is written over the view in play.

import { byId, element, fill, row, setStyle, setText } from "./dom.js";

const MAX_MESSAGES = 3;
const PEACE = { slots: [], ammo: "", hit: 0, kill: 0, wound: 0, threats: [], feed: [], fate: "" };

const label = (text, isOwn) => element("div", [text], isOwn ? "label own" : "label");
const span = (text) => element("span", [text]);
const stand = (target, [x, y]) => setStyle(target, { "--x": x, "--y": y });

export class Hud {
  controls = {};

  show(shown) {
    fill("hints", this.controls[shown.device === "gamepad" ? "gamepad" : "keys"], ([keys, deed]) =>
      span(`${keys}: ${deed}`),
    );
    fill("prompts", shown.prompts, span);
    fill("items", shown.items, (text) => label(text));
    setText("speed", shown.speed.toFixed(1));
    setText("mode", shown.mode);
    byId("timer").hidden = shown.clock === null;
    setText("clock", shown.clock?.toFixed(1));
    setText("best", shown.best !== null && `Best ${shown.best.toFixed(2)} s`);
    shown.messages.forEach(say);
    showMeters(shown.meters);
    showRound(...(shown.round ?? [[], []]));
    showNames(shown.names);
    showCrosshair(shown.crosshair, shown.charge);
    showFight(shown.fight ?? PEACE, shown.fight ? shown.scores : []);
  }
}

function say(message) {
  const [list, line] = [byId("messages"), label(message)];
  line.addEventListener("animationend", () => line.remove());
  list.prepend(line);
  list.children[MAX_MESSAGES]?.remove();
}

function showMeters(meters) {
  const names = meters.map(([name]) => name);
  const rows = fill("meters", names, (name) => element("div", [name, element("meter", [])], "label"));
  meters.forEach(([, share], index) => (rows[index].lastChild.value = share));
}

function showRound(banner, result) {
  const labels = fill("banner", banner, ([text]) => label(text));
  banner.forEach(([, [r, g, b]], index) => setStyle(labels[index], { color: `rgb(${255 * r} ${255 * g} ${255 * b})` }));
  fill("result", result, (text) => label(text));
}

function showNames(tags) {
  const labels = fill(
    "names",
    tags.map(([name]) => name),
    (name) => label(name),
  );
  tags.forEach(([, at], index) => stand(labels[index], at));
}

function showCrosshair(crosshair, charge) {
  byId("crosshair").hidden = !crosshair;
  document.body.classList.toggle("aiming", Boolean(crosshair));
  if (!crosshair) return;
  stand(byId("crosshair"), crosshair[0]);
  byId("crosshair").classList.toggle("in-reach", crosshair[1]);
  byId("charge").hidden = charge === null;
  byId("charge").classList.toggle("full", charge >= 1);
  setStyle(byId("charge"), { "--share": charge });
}

function showFight({ health, slots, ammo, hit, kill, wound, threats, feed, fate }, scores) {
  byId("health").hidden = !health;
  if (health) {
    setText("points", String(Math.ceil(health[0])));
    byId("life").value = health[0] / health[1];
  }
  const held = slots.map((slot, index) => [...slot, index + 1]).filter(([name]) => name);
  fill("slots", held, ([name, isHeld, number]) => label(`${number}\u2003${name}`, isHeld));
  setText("ammo", ammo);
  const kills = feed.map(([text, isOwn]) => [text, isOwn]); // without their clocks, which would remake them
  fill("feed", kills, ([text, isOwn]) => label(text, isOwn));
  setText("fate", fate);
  const lines = scores.length ? [["", "Kills", "Deaths", false], ...scores] : [];
  fill("scores", lines, ([name, score, deaths, isOwn]) => row([name, score, deaths], isOwn ? "own" : ""));
  byId("hit").classList.toggle("kill", kill > 0);
  setStyle(byId("hit"), { opacity: 2 * (kill || hit) });
  byId("wound").hidden = !wound;
  setStyle(byId("wound"), { opacity: wound });
  const arcs = fill(
    "threats",
    threats.map(() => 0),
    () => element("div", []),
  );
  threats.forEach(([bearing, opacity], index) => setStyle(arcs[index], { "--bearing": bearing, opacity }));
}
