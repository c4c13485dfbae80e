// The question, and the actions that answer it.

import { button, h } from "./dom.js";

const LONG_GROUP = 6;
const MOST_DIGITS = 9;

/** @typedef {{play: (text: string) => void, explain: (text: string, anchor: Element) => void}} Handlers */

/** @param {Seen} seen @param {Handlers} handlers */
export function choices(seen, handlers) {
  const groups = [...Map.groupBy(seen.actions, (action) => action.text.split(" ")[0])];
  const one = (/** @type {Action} */ action) =>
    actionRow(action, action.text === seen.prompt.default, handlers);
  const greyed = seen.out_of_reach.map(({ text, reason }) =>
    h("li", {}, h("b", {}, text.replaceAll("_", " ")), `: ${reason}`),
  );
  return [
    h(
      "div",
      { class: `actions ${seen.actions.length <= MOST_DIGITS ? "numbered" : ""}` },
      groups.map(([verb, own]) =>
        isWorthPacking(own) ? packed(verb, own, handlers) : own.map(one),
      ),
    ),
    greyed.length > 0 &&
      h("ul", { class: "out-of-reach note", "aria-label": "Out of reach" }, greyed),
  ];
}

/** Not a shop, whose hints are its prices. @param {Action[]} actions */
function isWorthPacking(actions) {
  if (actions.every((action) => !action.hint)) return actions.length > LONG_GROUP / 2;
  const hints = new Set(actions.map((action) => action.hint)).size;
  const isPlain = actions.every((action) => action.concerns) || 2 * hints <= actions.length;
  return actions.length > (isPlain ? LONG_GROUP : 3 * LONG_GROUP);
}

/** @param {Action} action @param {boolean} isDefault @param {Handlers} handlers */
function actionRow({ text, hint }, isDefault, { play, explain }) {
  const attributes = { class: `action ${isDefault ? "default" : ""}`, "data-action": text };
  const act = button(
    [h("b", {}, text.replaceAll("_", " ")), " ", h("span", {}, hint)],
    () => play(text),
    attributes,
  );
  const ask = button("?", () => explain(text, ask), {
    class: "quiet",
    tabindex: -1,
    "aria-label": `Explain ${text}`,
  });
  return h("div", { class: "choice" }, act, ask);
}

/** Many of one verb share lines, and show their hints one at a time. @param {string} verb @param {Action[]} actions @param {Handlers} handlers */
function packed(verb, actions, handlers) {
  const note = h("p", { class: "note packed-hint", "aria-hidden": "true" });
  const chips = actions.map(({ text, hint }) => {
    const show = () => note.replaceChildren(hint && `${text}: ${hint}`);
    const about = {
      "data-action": text,
      "aria-label": `${text} ${hint}`,
      onfocus: show,
      onmouseenter: show,
    };
    return button(
      text.slice(verb.length).replaceAll("_", " ") || verb,
      () => handlers.play(text),
      about,
    );
  });
  const list = h("div", { class: "chips" }, h("b", {}, verb), chips);
  return h(
    "div",
    { class: "packed", role: "group", "aria-label": verb },
    list,
    actions.some(({ hint }) => hint) && note,
  );
}

/**
 * Arrows move among the actions, a digit plays one, and ? explains one.
 * @param {HTMLElement} place @param {KeyboardEvent} event @param {Handlers["explain"]} explain
 */
export function byKeyboard(place, event, explain) {
  const isTyping = /** @type {Element} */ (event.target).closest("input, select, textarea, dialog");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const all = actionButtons(place);
  const at = all.indexOf(/** @type {HTMLElement} */ (event.target));
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const isDigit = /^[1-9]$/.test(event.key);
  // A key that is held would answer questions that nobody has read.
  if (event.repeat && (isDigit || event.key === "Enter")) return event.preventDefault();
  if (step && at >= 0) all.at((at + step) % all.length)?.focus();
  else if (event.key === "?" && at >= 0) explain(all[at].dataset.action ?? "", all[at]);
  else if (isDigit && all.length <= MOST_DIGITS) all[Number(event.key) - 1]?.click();
  else return;
  event.preventDefault();
}

/** @param {HTMLElement} place */
export function actionButtons(place) {
  return /** @type {HTMLElement[]} */ ([...place.querySelectorAll("[data-action]")]);
}
