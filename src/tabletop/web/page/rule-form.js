// A game's rules as a form that can be searched.

import { button, counted, fill, h, inWords } from "./dom.js";
import { control, field } from "./inputs.js";
import { markProblems } from "./problems.js";

const MOST_FOUND = 120;

export class RuleForm {
  #list = h("div", { class: "rule-form" });
  #search = h("input", {
    type: "search",
    placeholder: "Search by name or meaning",
    "aria-label": "Search the rules",
  });
  /** @type {Field[]} */
  #fields = [];
  /** @type {Rules["changes"]} */
  #changes = [];
  /** @type {string[]} */
  #problems = [];
  /** @type {Set<string>} */
  #opened = new Set();

  /** @type {Map<string, Data>} */
  #book = new Map();

  /** @param {(keys: string[], value: Data) => void} set */
  constructor(set) {
    this.set = set;
    this.#search.addEventListener("input", () => this.#draw());
    this.element = h("div", { class: "stack" }, this.#search, this.#list);
  }

  /** The book's fields, with what was typed over them, even by mistake. @param {Field[]} book @param {Data} typed */
  begin(book, typed) {
    this.#book = new Map(book.map(({ path, value }) => [path, value]));
    const over = (/** @type {Field} */ each) => {
      const value = each.keys.reduce((table, key) => table?.[key], typed) ?? each.value;
      return { ...each, value, type: typeof each.value };
    };
    this.show(book.map(over));
  }

  /** @param {Field[]} fields */
  show(fields) {
    this.#fields = fields;
    this.#draw();
  }

  /** Without drawing the fields again, under the player's hands. @param {string[]} problems @param {Rules["changes"]} [changes] */
  mark(problems, changes = this.#changes) {
    [this.#problems, this.#changes] = [problems, changes];
    markProblems(this.#list, problems);
    const changed = new Set(changes.map((change) => change.path));
    for (const each of this.#list.querySelectorAll("[data-path]")) {
      each.classList.toggle("changed", changed.has(each.getAttribute("data-path") ?? ""));
    }
  }

  #draw() {
    const words = this.#search.value
      .toLowerCase()
      .split(/[\s._]+/)
      .filter(Boolean);
    const sections = Map.groupBy(this.#fields, ({ keys }) =>
      keys.length > 1 ? keys[0] : "general",
    );
    fill(
      this.#list,
      words.length
        ? this.#found(words)
        : [...sections].map(([name, own]) => this.#section(name, own, sections.size)),
    );
    if (!this.#fields.length)
      fill(this.#list, h("p", { class: "empty" }, "This game has no numbers to change."));
    this.mark(this.#problems);
  }

  /** @param {string[]} words */
  #found(words) {
    const has = (/** @type {string} */ text) =>
      words.every((word) => text.toLowerCase().includes(word));
    const byName = this.#fields.filter(({ path }) => has(path));
    const byMeaning = this.#fields.filter(({ path, meaning, value }) =>
      has(`${path} ${meaning} ${JSON.stringify(value)}`),
    );
    const found = [...new Set([...byName, ...byMeaning])];
    if (!found.length) return h("p", { class: "empty" }, "No rule has those words.");
    const more =
      found.length > MOST_FOUND &&
      h("p", { class: "note" }, `And ${found.length - MOST_FOUND} more. Add a word to narrow it.`);
    return [this.#groups(found.slice(0, MOST_FOUND), 0), more];
  }

  /** Its fields are made when it is first opened. @param {string} name @param {Field[]} fields @param {number} sections */
  #section(name, fields, sections) {
    const body = h("div");
    const summary = h(
      "summary",
      {},
      inWords(name),
      h("span", { class: "note" }, counted(fields.length, "value")),
    );
    const follow = () => {
      this.#opened[box.open ? "add" : "delete"](name);
      if (box.open && !body.hasChildNodes()) fill(body, this.#groups(fields, 1));
      this.mark(this.#problems);
    };
    const open = this.#opened.has(name) || sections === 1;
    const box = h("details", { open, ontoggle: follow }, summary, body);
    if (open) fill(body, this.#groups(fields, 1));
    return box;
  }

  /** @param {Field[]} fields @param {number} skipped The keys that a heading above has given. */
  #groups(fields, skipped) {
    const groups = Map.groupBy(fields, ({ keys }) =>
      keys.slice(skipped, -1).map(inWords).join(" › "),
    );
    return [...groups].map(([title, own]) =>
      h(
        "fieldset",
        {},
        title && h("legend", {}, title),
        own.map((each, n) => this.#field(each, each.meaning !== own[n - 1]?.meaning)),
      ),
    );
  }

  /** @param {Field} given @param {boolean} isExplained */
  #field(given, isExplained) {
    const { keys, path, meaning, choices, bounds } = given;
    const set = (/** @type {Data} */ value) => {
      given.value = value;
      this.set(keys, value);
    };
    given.type ??= typeof given.value;
    const make = () => {
      const input = control(given.value, set, { choices, bounds, type: given.type });
      input.setAttribute("aria-label", path);
      return input;
    };
    const reset = () => {
      const was = this.#book.get(path);
      given.type = typeof was;
      set(was);
      const input = make();
      whole.querySelector("label")?.lastChild?.replaceWith(input);
      input.focus();
    };
    const tool =
      this.#book.get(path) != null &&
      button("↺", reset, {
        class: "quiet reset",
        "aria-label": `Put ${path} back as in the book`,
      });
    const whole = field(
      inWords(keys[keys.length - 1]),
      path,
      make(),
      isExplained ? meaning : "",
      tool,
    );
    return whole;
  }
}
