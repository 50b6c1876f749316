// The card that shows before play and in a pause: the controls, and a few settings.

import { byId, row } from "./dom.js";

const MOTIONS = ["camera_roll", "weapon_bob", "camera_kick", "camera_turn"];

export function setUpMenu(controls, settings, speaker, play) {
  const onPad = new Map(controls.gamepad.map(([buttons, deed]) => [deed, buttons]));
  const rows = controls.keys.map(([keys, deed]) => row([deed, keys, onPad.get(deed) ?? ""]));
  byId("controls").append(row(["", "Keys and mouse", "Gamepad"]), ...rows);
  byId("play").addEventListener("click", play);
  byId("cover").addEventListener("click", (event) => event.target === event.currentTarget && play());
  // It resumes as the key comes up, or the same Esc would free the pointer again.
  let wasPaused = false;
  addEventListener("keydown", (event) => event.repeat || (wasPaused = document.body.dataset.state === "paused"), true);
  addEventListener("keyup", (event) => {
    if (wasPaused && ["Escape", "Enter"].includes(event.key)) play();
    wasPaused = false;
  });

  const { volume, look, invert, motion } = byId("settings").elements;
  motion.checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const apply = () => {
    speaker.volume = volume.valueAsNumber;
    settings.mouse_sensitivity = settings.stick_sensitivity = 2 ** look.valueAsNumber;
    settings.invert = invert.checked;
    for (const name of MOTIONS) settings[name] = motion.checked;
  };
  byId("settings").addEventListener("input", apply);
  apply();
}
