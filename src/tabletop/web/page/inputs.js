// One control for one value, as setups and rules both need.

import { h } from "./dom.js";

/**
 * What is typed is passed on even if it is of the wrong type, so that the library names the fault.
 * @param {Data} value
 * @param {(value: Data) => void} set
 * @param {{choices?: Data[] | null, type?: string, bounds?: number[] | null}} [about]
 */
export function control(value, set, { choices, type = typeof value, bounds } = {}) {
  if (choices) {
    const all = choices.includes(value) ? choices : [value, ...choices];
    const options = all.map((each) =>
      h("option", { selected: each === value }, `${each ?? "none"}`),
    );
    const select = h("select", { onchange: () => set(all[select.selectedIndex]) }, options);
    return select;
  }
  if (type === "boolean") {
    const box = h("input", { type: "checkbox", checked: value, onchange: () => set(box.checked) });
    return box;
  }
  if (type === "number" || type === "integer") {
    const limits = { min: bounds?.[0], max: bounds?.[1], step: "any" };
    const oninput = () => set(input.value === "" ? "" : Number(input.value));
    const input = h("input", { type: "number", value, ...limits, oninput });
    return input;
  }
  const isText = type === "string";
  const text = isText ? value : JSON.stringify(value, null, 1).replace(/\s*\n\s*/g, " ");
  return textBox(text, isText, set);
}

/** @param {string} text @param {boolean} isText Or else JSON. @param {(value: Data) => void} set */
function textBox(text, isText, set) {
  const oninput = () => set(isText ? input.value : parsed(input.value));
  const rows = Math.min(20, Math.max(text.split("\n").length, Math.ceil(text.length / 60)));
  const isCode = !isText || text.includes("\n");
  const more = { class: isCode && "code", spellcheck: "false", oninput };
  const input =
    rows > 1 ? h("textarea", { rows, ...more }, text) : h("input", { value: text, ...more });
  if (rows > 1 || !isText) return input;
  // One line becomes several when it is given them, as for a map.
  const grow = (/** @type {Event} */ event, /** @type {string} */ added) => {
    event.preventDefault();
    const before = input.value.slice(0, input.selectionStart ?? 0) + added.replaceAll("\r", "");
    const whole = before + input.value.slice(input.selectionEnd ?? 0);
    const area = textBox(whole, true, set);
    area.ariaLabel = input.ariaLabel;
    input.replaceWith(area);
    area.focus();
    area.setSelectionRange(before.length, before.length);
    set(whole);
  };
  input.onpaste = (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.trim().includes("\n")) grow(event, pasted);
  };
  input.onkeydown = (event) => {
    if (event.key === "Enter" && event.shiftKey) grow(event, "\n");
  };
  return input;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {string} name @param {string} path @param {HTMLElement} input @param {string} [meaning] @param {Child} [tools] */
export function field(name, path, input, meaning, tools) {
  const label = h("label", { class: "field" }, h("span", {}, name), input);
  const note = meaning && h("p", { class: "note" }, meaning.replaceAll("`", ""));
  return h("div", { class: "value", "data-path": path }, label, tools, note);
}
