// Sheets as cards.

import { button, drawing, h } from "./dom.js";

const COLOURS = ["red", "green", "yellow", "blue", "magenta", "cyan"];
const GAUGES = ["green", "blue", "yellow", "magenta"];

/** @typedef {import("./terms.js").Glossary} Glossary */
/** @typedef {(id: string) => (() => void) | null} Acting What a click on that id does, if anything. */

/** @param {Sheet[]} sheets @param {Glossary} glossary @param {Acting} acting */
export function sheetCards(sheets, glossary, acting) {
  if (sheets.length === 1 && !sheets[0].title && sheets[0].notes.length) {
    // A game without panels has only its view, whose columns must line up.
    return h("pre", { class: "card sheet" }, glossary.marked(sheets[0].notes.join("\n")));
  }
  const on = (/** @type {string} */ side) =>
    sheets.filter((sheet) => sheet.side === side).map((sheet) => card(sheet, glossary, acting));
  const [ours, theirs] = [on("a"), on("b")];
  if (!ours.length || !theirs.length) return h("div", { class: "sheets" }, on(""), ours, theirs);
  const sides = [ours, theirs].map((cards) => h("div", { class: "stack" }, cards));
  return [h("div", { class: "sheets" }, on("")), h("div", { class: "sides" }, sides)];
}

/** @param {Sheet} sheet @param {Glossary} glossary @param {Acting} acting */
function card(sheet, glossary, acting) {
  const named = COLOURS.find((colour) => sheet.colour.includes(colour));
  const colour = named ?? { a: "blue", b: "red" }[sheet.side] ?? "plain";
  const states = `${sheet.is_active ? "active" : ""} ${sheet.is_out ? "out" : ""}`;
  const mark = (/** @type {string} */ text) => glossary.marked(text);
  const names = h(
    "div",
    {},
    h("h3", {}, mark(sheet.title)),
    h("p", { class: "note" }, mark(sheet.subtitle)),
  );
  const act = acting(sheet.id);
  const target = act && button("◎", act, { class: "aim", "aria-label": `Act on ${sheet.title}` });
  const chips = [
    ...sheet.stats.map(({ name, value }) => h("li", {}, mark(name), " ", h("b", {}, mark(value)))),
    ...sheet.tags.map((tag) => h("li", { class: "tag" }, mark(tag))),
  ];
  const state = sheet.is_out ? ", out of play" : sheet.is_active ? ", to act" : "";
  return h(
    "article",
    { class: `card sheet ${colour} ${states}`, "aria-label": (sheet.title || "Notes") + state },
    sheet.title && h("header", {}, portrait(sheet), names, target),
    sheet.gauges.length > 0 &&
      h(
        "div",
        { class: "gauges" },
        sheet.gauges.map((each, place) => gauge(sheet, each, place, mark)),
      ),
    chips.length > 0 && h("ul", { class: "chips" }, chips),
    sheet.lists.map(({ name, items }) =>
      h("p", {}, h("span", { class: "list-name" }, name), " ", mark(items.join(", "))),
    ),
    sheet.notes.map((note) => h("p", { class: "remark" }, mark(note))),
  );
}

/** @param {Sheet} sheet */
function portrait({ art, side, title }) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-15 -15 30 30">${art}</svg>`;
  const face = art ? drawing(svg) : [...title][0]?.toUpperCase();
  return (art || side) && h("span", { class: "portrait", "aria-hidden": "true" }, face);
}

/** @param {Sheet} sheet @param {Sheet["gauges"][0]} gauge @param {number} place @param {(text: string) => Child} mark */
function gauge(sheet, { name, value, maximum }, place, mark) {
  const bar = h("span", { class: sheet.side === "b" && !place ? "red" : GAUGES[place % 4] });
  bar.style.width = `${Math.max(0, Math.min(100, (100 * value) / Math.max(1, maximum)))}%`;
  const track = h("span", { class: "track", "aria-hidden": "true" }, bar);
  return [h("span", {}, mark(name)), track, h("b", {}, `${value}/${maximum}`)];
}
