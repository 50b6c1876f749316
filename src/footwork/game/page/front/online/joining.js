// Asks for a name and a password, and joins the match. A tab that is reloaded joins again as the same player.

import { byId, stored } from "../dom.js";
import { Channel, matchNews } from "./channel.js";

const player = stored("sessionStorage", `footwork-player ${location.pathname}`);
const lastName = stored("localStorage", "footwork-name");

export async function join(page, onData) {
  const form = byId("join");
  const { name, password, go } = form.elements;
  const dial = () => (window.footwork.channel = new Channel(onData));
  let [known, problem] = [player.get(), ""];
  byId("secret").hidden = !(await matchNews()).password;
  name.value = known?.name ?? lastName.get() ?? "";
  for (;;) {
    if (!known) {
      document.body.dataset.state = "joining";
      byId("refusal").textContent = problem;
      go.disabled = false;
      if (document.hasFocus()) name.focus({ preventScroll: true });
      await new Promise((resolve) => (form.onsubmit = (event) => resolve(event.preventDefault())));
      go.disabled = true;
      known = { name: name.value, password: password.value, ticket: "" };
    }
    problem = page.join(dial, known.name, known.password, known.ticket) || (await untilPlaying(page));
    if (!problem) break;
    known = null;
  }
  player.set({ ...known, ticket: page.ticket });
  lastName.set(known.name);
}

// Returns what went wrong, if anything.
async function untilPlaying(page) {
  for (let last = performance.now(); ; ) {
    await new Promise((resolve) => setTimeout(resolve, 10));
    const now = performance.now();
    const problem = page.wait((now - last) / 1000);
    if (problem || page.loop) return problem;
    last = now;
  }
}
