// The card that shows before play and in a pause: the controls, and a few settings.

import { byId, row } from "./dom.js";

const MOTIONS = ["camera_roll", "weapon_bob", "camera_kick", "camera_turn"];
const STEPS = { dpad_up: -1, dpad_down: 1 };
const SLIDES = { dpad_left: "stepDown", dpad_right: "stepUp" };

export function setUpMenu(settings, setVolume, play) {
  byId("play").addEventListener("click", play);
  byId("cover").addEventListener("click", (event) => event.target === event.currentTarget && play());
  // It resumes as the key comes up, or the same Esc would free the pointer again.
  let resumes = false;
  addEventListener(
    "keydown",
    ({ repeat, key, target }) => {
      const isForControl = key === "Enter" && target.matches("summary, #rebinding button");
      if (!repeat) resumes = document.body.dataset.state === "paused" && !isForControl;
    },
    true,
  );
  addEventListener("keyup", (event) => {
    if (resumes && ["Escape", "Enter"].includes(event.key)) play();
    resumes = false;
  });

  const { volume, look, invert, motion } = byId("settings").elements;
  motion.checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const apply = () => {
    setVolume(volume.valueAsNumber);
    settings.mouse_sensitivity = settings.stick_sensitivity = 2 ** look.valueAsNumber;
    settings.invert = invert.checked;
    for (const name of MOTIONS) settings[name] = motion.checked;
  };
  byId("settings").addEventListener("input", apply);
  apply();
}

export function showControls(controls) {
  const onPad = new Map(controls.gamepad.map(([buttons, deed]) => [deed, buttons]));
  const rows = controls.keys.map(([keys, deed]) => row([deed, keys, onPad.get(deed) ?? ""]));
  byId("controls").replaceChildren(row(["", "Keys and mouse", "Gamepad"]), ...rows);
}

// Up and down choose, left and right slide, and A presses.
export function workCard(button) {
  const all = byId("cover").querySelectorAll("button, input, summary");
  const items = [...all].filter((each) => each.checkVisibility());
  const chosen = items.includes(document.activeElement) ? document.activeElement : null;
  const first = items.find((each) => each.matches("button"));
  document.body.classList.add("by-pad");
  if (button in STEPS) items.at((items.indexOf(chosen ?? first) + STEPS[button]) % items.length)?.focus();
  else if (button === "a") (chosen?.matches("[type=text], [type=password]") ? first : (chosen ?? first))?.click();
  else if (button in SLIDES && chosen?.type === "range") {
    chosen[SLIDES[button]]();
    chosen.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
