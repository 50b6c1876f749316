// The card's table of actions, in which a click on a key lets the player choose another.

import { byId, element, row, stored } from "../dom.js";
import { keyName, MOUSE } from "./devices.js";

const kept = stored("localStorage", "footwork-controls");
const UNUSABLE = /^(Control|Alt|Meta|$)/; // the browser's own shortcuts have these

export class Rebinding {
  #page;
  #onChange;
  #awaited = null; // a device and an action

  constructor(page, onChange) {
    [this.#page, this.#onChange] = [page, onChange];
    page.choices.restore(JSON.stringify(kept.get()));
    byId("reset").addEventListener("click", () => this.#change(() => page.choices.reset()));
    addEventListener("keydown", (event) => this.#hear(event, UNUSABLE.test(event.code) || keyName(event.code)), true);
    addEventListener("mousedown", (event) => this.#hear(event, MOUSE[event.button]), true);
    addEventListener("contextmenu", (event) => byId("rebinding").open && event.preventDefault());
  }

  get isWaiting() {
    return Boolean(this.#awaited);
  }

  show(actions) {
    const focused = document.activeElement?.dataset.binds;
    const cell = (device, action, keys) => {
      const button = element("button", [keys || "none"]);
      button.dataset.binds = `${device} ${action}`;
      button.addEventListener("click", () => {
        if (performance.now() < this.chosenAt + 300) return; // it is the click that was chosen
        this.#awaited = [device, action];
        button.textContent = device === "keys" ? "Press a key" : "Press a button";
      });
      return button;
    };
    const rows = actions.map(([action, label, keys, pad]) =>
      row([label, cell("keys", action, keys), cell("gamepad", action, pad)]),
    );
    byId("bindings").replaceChildren(...rows);
    document.querySelector(`[data-binds="${focused}"]`)?.focus({ preventScroll: true });
  }

  // Esc, Start, or anything of the other device leaves it as it was.
  choose(device, name) {
    const [wanted, action] = this.#awaited;
    [this.#awaited, this.chosenAt] = [null, performance.now()];
    const fits = device === wanted && typeof name === "string" && !["escape", "start"].includes(name);
    this.#change(() => fits && this.#page.choices.rebind(device, action, name));
  }

  #hear(event, name) {
    if (!this.#awaited) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.choose("keys", name);
  }

  #change(deed) {
    deed();
    kept.set(JSON.parse(this.#page.choices.stored()));
    this.#onChange();
  }
}
