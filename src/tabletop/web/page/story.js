// The story so far, with its dice.

import { button, fill, h } from "./dom.js";

/** @typedef {import("./terms.js").Glossary} Glossary */

const MOST_DICE = 24;

/**
 * @param {HTMLElement} place @param {Step[]} steps @param {Glossary} glossary
 * @param {{hasSeats: boolean, freshAfter: number, earlier: () => void}} options
 */
export function showStory(place, steps, glossary, { hasSeats, freshAfter, earlier }) {
  const items = steps.map(({ decision, actor, action, events }) => {
    const deed =
      action !== null &&
      h("p", { class: "deed" }, hasSeats && `${actor}: `, action.replaceAll("_", " "));
    const lines = events.map((event) => line(event, glossary));
    return h("li", { class: decision > freshAfter && "fresh" }, deed, lines);
  });
  const goal =
    glossary.goal && h("p", { class: "goal" }, h("b", {}, "Goal "), glossary.marked(glossary.goal));
  const top =
    steps[0]?.decision > 0 ? button("Show earlier steps", earlier, { class: "quiet" }) : goal;
  const isEmpty = !top && !items.some((item) => item.hasChildNodes());
  fill(
    place,
    top,
    isEmpty && h("p", { class: "note" }, "Nothing has happened yet."),
    h("ol", {}, items),
  );
}

/** @param {GameEvent} event @param {Glossary} glossary */
function line({ kind, text, faces, sides, purpose, who }, glossary) {
  if (kind !== "rolled" || !faces || faces.length > MOST_DICE)
    return h("p", {}, glossary.marked(text));
  const dice = faces.map((face) => [h("span", { class: "die" }, face), " "]);
  return h(
    "p",
    { class: "roll" },
    dice,
    `${faces.length}d${sides} for ${purpose}`,
    who && ` (${who})`,
  );
}

/** For a screen reader. @param {Step[]} steps @param {number} after */
export function news(steps, after) {
  const fresh = steps.filter((step) => step.decision > after).slice(-10);
  return fresh.flatMap((step) => step.events.map((event) => event.text)).join(" ");
}
