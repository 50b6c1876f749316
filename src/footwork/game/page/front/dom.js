// Text only ever enters the page as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, children, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const row = (cells, className) =>
  element(
    "tr",
    cells.map((cell) => element("td", [cell])),
    className,
  );

const shownData = new Map();

// Makes an element's children again, only if what they show has changed.
export function fill(id, data, make) {
  const key = JSON.stringify(data);
  if (shownData.get(id) !== key) byId(id).replaceChildren(...data.map(make));
  shownData.set(id, key);
  return byId(id).children;
}

export const setText = (id, text) => fill(id, text ? [text] : [], String);

export function setStyle(target, properties) {
  for (const [name, value] of Object.entries(properties)) target.style.setProperty(name, value);
}

// A value in the browser's storage, which a host's frame may forbid.
export function stored(storage, key) {
  const quietly = (deed) => {
    try {
      return deed(window[storage]);
    } catch {
      return null;
    }
  };
  return {
    get: () => quietly((kept) => JSON.parse(kept.getItem(key))),
    set: (value) => quietly((kept) => kept.setItem(key, JSON.stringify(value))),
  };
}
