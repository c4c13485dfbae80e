// Making a house rule, as a form or as TOML, and trying it.

import { call, gameNamed, games } from "./api.js";
import {
  button,
  counted,
  download,
  filePicker,
  fill,
  h,
  telling,
  textOf,
  whenSettled,
} from "./dom.js";
import { draftOf, keepDraft } from "./drafts.js";
import { listProblems, problemsOf } from "./problems.js";
import { RuleForm } from "./rule-form.js";
import { study } from "./studies.js";

const NAME = "my rule";

/** @param {HTMLElement} main @param {string} name @param {AbortSignal} left */
export async function workshop(main, name, left) {
  if (!name) return fill(main, chooser(await games()));
  const { title } = await gameNamed(name);
  await new Workshop(name, left).open(main, title);
}

/** @param {GameInfo[]} offered */
function chooser(offered) {
  const link = (/** @type {GameInfo} */ { name, title, summary }) => {
    const words = [
      h("strong", {}, title, !!draftOf(name) && " · in the making"),
      h("span", { class: "note" }, summary),
    ];
    return h(
      "li",
      { class: "card" },
      h("a", { href: `#/workshop/${encodeURIComponent(name)}` }, words),
    );
  };
  const lead = h(
    "p",
    { class: "lead" },
    "Change a rule, see what it does, and play it. Which game?",
  );
  return [
    h("header", {}, h("h1", {}, "Workshop"), lead),
    h("ul", { class: "matches" }, offered.map(link)),
  ];
}

class Workshop {
  #name = h("input", { value: NAME });
  #toml = h("textarea", {
    class: "code",
    rows: 12,
    spellcheck: "false",
    "aria-label": "The rule as TOML",
  });
  #problems = h("div", { role: "alert" });
  #changes = h("div");
  #tally = button("", () => this.#changes.scrollIntoView({ block: "center" }), {
    class: "quiet tally",
  });
  #outdated = h(
    "p",
    { class: "note", hidden: true },
    "This result is for the rule as it was before your last edit.",
  );
  #result = h("section", { class: "card result", "aria-label": "Result", hidden: true });
  #form = new RuleForm((keys, value) => this.#set(["rules", ...keys], value));
  #studying = new AbortController();
  /** @type {Data} What was last edited: the variant's data, or its `text`. */
  #draft;
  /** @type {Data} The last that made sense, as data. */
  #valid;
  #isFormStale = true;

  /** @param {string} game @param {AbortSignal} left */
  constructor(game, left) {
    this.game = game;
    this.#valid = { name: NAME, game, rules: {} };
    this.#draft = draftOf(game) ?? structuredClone(this.#valid);
    this.check = whenSettled(this.#ask, this.#accept, this.#refuse);
    this.#name.addEventListener("input", () => this.#set(["name"], this.#name.value));
    this.#toml.addEventListener("input", () =>
      this.#replace({ name: NAME, text: this.#toml.value }),
    );
    left.addEventListener("abort", () => this.#studying.abort());
    const run = (/** @type {"check" | "compare"} */ kind) => () => {
      this.#studying.abort();
      this.#studying = new AbortController();
      this.#outdated.hidden = true;
      study(this.#result, kind, { game, variants: [this.#draft] }, this.#studying.signal);
    };
    const play = () => {
      keepDraft(game, this.#draft);
      sessionStorage.setItem("with draft", game);
      location.hash = `#/new/${encodeURIComponent(game)}`;
    };
    const keep = () => download(`${this.#name.value || NAME}.toml`, this.#toml.value);
    this.uses = [
      button("Play", play, { class: "primary" }),
      button("Check", run("check"), {
        title: "Play thousands of moves, and look for broken rules",
      }),
      button("Compare", run("compare"), { title: "Let bots play with and without this rule" }),
      button("Download", keep),
    ];
  }

  /** @param {HTMLElement} main @param {string} title */
  async open(main, title) {
    this.#form.begin((await call("rules", { game: this.game })).fields, this.#draft.rules);
    this.#name.value = this.#draft.name;
    this.#toml.value = this.#draft.text ?? "";
    await this.#ask().then(this.#accept, this.#refuse);
    const load = telling(async (/** @type {File} */ file) => {
      const text = await textOf(file);
      if (draftOf(this.game) && !confirm(`Discard this rule, and open ${file.name}?`)) return;
      this.#toml.value = text;
      this.#replace({ name: file.name.replace(/\.\w+$/, ""), text: this.#toml.value });
    });
    const clear = () => {
      if (!confirm("Discard this rule, and start again from the book?")) return;
      this.#replace({ name: NAME, game: this.game, rules: {} });
      keepDraft(this.game, null);
    };
    const own = h(
      "section",
      { class: "card stack own", "aria-label": "Your rule" },
      h("label", { class: "field" }, h("span", {}, "Name of your rule"), this.#name),
      h("div", { class: "row at-hand" }, this.uses, this.#tally),
      this.#problems,
      h("h2", {}, "Differences from the book"),
      this.#changes,
      h("h2", {}, "As TOML"),
      this.#toml,
      h("div", { class: "row" }, filePicker("Open a file…", load), button("Start again", clear)),
    );
    const rules = h("section", { class: "card", "aria-label": "The rules" }, this.#form.element);
    fill(
      main,
      h("h1", {}, `Workshop: ${title}`),
      this.#result,
      this.#outdated,
      h("div", { class: "columns" }, rules, own),
    );
  }

  /** @returns {Promise<Rules>} */
  #ask = () => call("rules", { game: this.game, variants: [this.#draft] });

  #accept = (/** @type {Rules} */ { fields, changes, variant, toml }) => {
    this.#valid = variant;
    if (this.#isFormStale) {
      this.#name.value = variant.name;
      this.#form.show(fields);
    }
    this.#isFormStale = false;
    if (this.#draft.text === undefined) this.#toml.value = toml;
    this.#form.mark([], changes);
    this.#tell([]);
    fill(this.#changes, differences(changes, variant.forbid ?? []));
    fill(this.#tally, counted(this.#changes.querySelectorAll("li").length, "change"));
  };

  #refuse = (/** @type {unknown} */ error) => {
    this.#form.mark(problemsOf(error));
    this.#tell(problemsOf(error));
    fill(
      this.#tally,
      h("span", { class: "problem" }, counted(problemsOf(error).length, "mistake")),
    );
  };

  /** @param {string[]} problems */
  #tell(problems) {
    listProblems(this.#problems, problems);
    const isInTheText = problems.length > 0 && this.#draft.text !== undefined;
    this.#toml.setAttribute("aria-invalid", `${isInTheText}`);
    this.#form.element.inert = this.#name.disabled = isInTheText; // An edit would write over it.
    this.#toml.readOnly = problems.length > 0 && !isInTheText; // And the other way round.
    this.#toml.placeholder = this.#toml.readOnly ? "This shows once the mistake is mended." : "";
    this.#changes.inert = problems.length > 0; // They are those of the last rule that made sense.
    for (const use of this.uses) use.disabled = problems.length > 0;
  }

  /** @param {Data} draft */
  #replace(draft) {
    [this.#draft, this.#isFormStale] = [draft, true];
    this.#edited();
  }

  #edited() {
    keepDraft(this.game, this.#draft);
    this.#outdated.hidden = this.#result.hidden;
    this.check();
  }

  /** @param {string[]} keys @param {Data} value */
  #set(keys, value) {
    if (this.#draft.text !== undefined) this.#draft = structuredClone(this.#valid);
    let table = this.#draft;
    for (const key of keys.slice(0, -1)) {
      if (!Object.hasOwn(table, key))
        Object.defineProperty(table, key, { value: {}, enumerable: true });
      table = table[key];
    }
    table[keys[keys.length - 1]] = value;
    this.#edited();
  }
}

/** @param {Rules["changes"]} changes @param {string[]} forbidden */
function differences(changes, forbidden) {
  const shown = (/** @type {Data} */ value) => (value === null ? "none" : JSON.stringify(value));
  const rows = [
    ...changes.map((each) => [
      h("code", {}, each.path),
      " ",
      h("del", {}, shown(each.was)),
      " → ",
      h("ins", {}, shown(each.is)),
    ]),
    ...forbidden.map((text) => ["Forbidden: ", h("ins", {}, text)]),
  ];
  if (!rows.length)
    return h("p", { class: "empty" }, "None yet. Change any value, or write TOML below.");
  return h(
    "ul",
    { class: "changes" },
    rows.map((row) => h("li", {}, row)),
  );
}
