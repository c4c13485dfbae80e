// A game's words, explained on hover or tap.

import { dialog, fill, h, inWords } from "./dom.js";

const bubble = h("div", { class: "bubble", role: "tooltip", hidden: true });

let hasMoved = () => true;

/** @param {Element} anchor @param {Child} content */
export function showBubble(anchor, content) {
  fill(bubble, content);
  document.querySelector("main")?.append(bubble);
  bubble.hidden = false;
  const [at, own] = [anchor.getBoundingClientRect(), bubble.getBoundingClientRect()];
  hasMoved = () => anchor.getBoundingClientRect().top !== at.top;
  const isRoomBelow = at.bottom + own.height + 12 < innerHeight;
  bubble.style.top = `${Math.max(4, isRoomBelow ? at.bottom + 6 : at.top - own.height - 6)}px`;
  bubble.style.left = `${Math.max(8, Math.min(at.left, innerWidth - own.width - 8))}px`;
}

export function hideBubble() {
  bubble.hidden = true;
  bubble.style.left = "0";
}

addEventListener("click", hideBubble, true);
addEventListener("scroll", () => hasMoved() && hideBubble(), true);
addEventListener("hashchange", hideBubble);
addEventListener("keydown", (event) => event.key === "Escape" && hideBubble());

export class Glossary {
  /** @param {Term[]} terms */
  constructor(terms) {
    this.terms = terms;
    const things = terms.filter((term) => term.section !== "actions" && term.name.length > 1);
    this.byName = Map.groupBy(things, (term) => term.name);
    const names = [...this.byName.keys()].sort((one, other) => other.length - one.length);
    const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.pattern = new RegExp(
      `(?<![\\p{L}\\d])(${escaped.join("|") || "(?!)"})(?![\\p{L}\\d])`,
      "u",
    );
  }

  get goal() {
    return this.terms.find((term) => term.id === "goal")?.text;
  }

  /** The text, with each term in it made to explain itself. @param {string} text @returns {Child} */
  marked(text) {
    return text.split(this.pattern).map((part, place) => {
      if (place % 2 === 0) return part;
      const show = () => showBubble(span, this.byName.get(part)?.map(entry));
      const listeners = { onclick: show, onmouseenter: show, onmouseleave: hideBubble };
      const span = h("span", { class: "term", ...listeners }, part);
      return span;
    });
  }

  /** All of it, which is also the way in for a keyboard or a screen reader. */
  open() {
    const list = h("div", { class: "glossary" });
    const draw = () => {
      const words = search.value.trim().toLowerCase();
      const found = this.terms.filter((term) =>
        `${term.name} ${term.text}`.toLowerCase().includes(words),
      );
      const sections = [...Map.groupBy(found, (term) => term.section)];
      const parts = sections.map(([name, terms]) => [h("h3", {}, inWords(name)), terms.map(entry)]);
      fill(list, found.length ? parts : h("p", { class: "empty" }, "No rule has those words."));
    };
    const search = h("input", {
      type: "search",
      placeholder: "Search",
      "aria-label": "Search the rules",
      oninput: draw,
    });
    draw();
    dialog("Rules", search, list);
    if (matchMedia("(pointer: fine)").matches) search.focus(); // A phone's keys would hide it.
  }
}

/** @param {Term} term */
function entry(term) {
  return h("p", {}, h("strong", {}, term.name), " ", term.text);
}
