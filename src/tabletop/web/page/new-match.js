// A new match: its seats, its house rules and its setup.

import { call, gameNamed } from "./api.js";
import { button, filePicker, fill, h, picture, telling, textOf, whenSettled } from "./dom.js";
import { draftOf, keepSetup, setupOf } from "./drafts.js";
import { listProblems, markProblems, problemsOf } from "./problems.js";
import { SchemaForm } from "./schema-form.js";
import { SeatPicker } from "./seats.js";

/** @param {HTMLElement} main @param {string} name */
export async function newMatch(main, name) {
  const game = await gameNamed(name);
  const seats = new SeatPicker(game);
  const [form, problems, preview] = [
    h("div"),
    h("div", { role: "alert" }),
    h("div", { class: "preview" }),
  ];
  const seed = h("input", { type: "number", placeholder: "at random" });
  const houseRules = new HouseRules(game, () => reform(0));
  let setup = setupOf(name);
  let isEdited = setup !== null;

  const params = () => ({ game: name, variants: houseRules.chosen });
  const complain = (/** @type {unknown} */ error) => {
    const lines = problemsOf(error);
    markProblems(form, lines);
    listProblems(problems, lines);
  };
  const accept = (/** @type {Data} */ found) => {
    markProblems(form, []);
    listProblems(problems, []);
    seats.show(found.seats);
  };
  const check = whenSettled(() => call("setup", { ...params(), setup }), accept, complain);
  const onEdit = () => {
    [isEdited, reset.hidden] = [true, false];
    keepSetup(name, setup);
    check();
  };
  const forget = () => {
    [isEdited, reset.hidden] = [false, true];
    keepSetup(name, null);
    reform(0);
  };
  const reset = button("Back to the usual setup", forget, { hidden: !isEdited });
  const draw = (/** @type {Data} */ usual) => {
    if (!isEdited) setup = usual.setup;
    fill(form, new SchemaForm(usual.schema, setup, onEdit).element);
    if (!isEdited || !seats.element.hasChildNodes()) accept(usual);
    if (isEdited) check(0);
  };
  const reform = whenSettled(() => call("setup", params()), draw, complain);

  const begin = async () => {
    start.disabled = true;
    try {
      const { bots, friends } = seats.chosen;
      const dice = seed.value === "" ? null : Number(seed.value);
      if (seed.validity.badInput || !Number.isSafeInteger(dice ?? 0))
        throw new Error("The seed must be a whole number, of at most 15 digits.");
      const { match } = await call("begin", { ...params(), setup, bots, seed: dice });
      if (friends.length) await call("invite", { match, seats: friends });
      if (friends.length) sessionStorage.setItem("invited", match);
      location.hash = `#/match/${match}`;
    } catch (error) {
      complain(error);
      (form.querySelector(".problem") ?? problems).scrollIntoView({ block: "center" });
    }
    start.disabled = false;
  };
  const start = button("Begin", begin, { class: "primary large" });

  await call("setup", params()).then(draw, complain);
  const hasRoom = matchMedia("(width >= 52rem)").matches;
  if (hasRoom)
    call("preview", { game: name }).then(({ svg }) => fill(preview, picture(svg, "")), Boolean);
  const section = (/** @type {string} */ title, /** @type {Child[]} */ ...inner) =>
    h("section", { class: "card", "aria-label": title }, h("h2", {}, title), inner);
  fill(
    main,
    h("header", {}, h("h1", {}, game.title), h("p", { class: "lead" }, game.summary)),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        section("Seats", seats.element, problems, h("div", { class: "at-hand" }, start)),
        section("House rules", houseRules.element),
        preview,
      ),
      section(
        "Setup",
        form,
        h("label", { class: "field" }, h("span", {}, "Seed of the dice"), seed),
        reset,
      ),
    ),
  );
}

class HouseRules {
  /** @type {Map<HTMLInputElement, Data>} */
  #boxes = new Map();
  #list = h("div");

  /** @param {GameInfo} game @param {() => void} onChange */
  constructor(game, onChange) {
    this.onChange = onChange;
    const draft = draftOf(game.name);
    const isWanted = sessionStorage.getItem("with draft") === game.name;
    sessionStorage.removeItem("with draft");
    for (const name of game.variants) this.#offer(name, name, false);
    if (draft) this.#offer("My rule from the workshop", draft, isWanted);
    const open = telling(async (/** @type {File} */ file) => {
      this.#offer(
        file.name,
        { name: file.name.replace(/\.\w+$/, ""), text: await textOf(file) },
        true,
      );
      onChange();
    });
    const href = `#/workshop/${encodeURIComponent(game.name)}`;
    const tools = [
      h("a", { class: "button", href }, "Change a rule"),
      filePicker("Add a file…", open),
    ];
    this.element = [this.#list, h("div", { class: "row" }, tools)];
  }

  /** @param {string} label @param {Data} variant @param {boolean} checked */
  #offer(label, variant, checked) {
    const box = h("input", { type: "checkbox", checked, onchange: this.onChange });
    this.#boxes.set(box, variant);
    this.#list.append(h("label", { class: "tick" }, box, label));
  }

  get chosen() {
    return [...this.#boxes].filter(([box]) => box.checked).map(([, variant]) => variant);
  }
}
