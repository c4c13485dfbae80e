// What the player is asked now: to choose, to wait, to take the seat, or nothing more.

import { actionButtons, choices } from "./choices.js";
import { Countdown } from "./clock.js";
import { button, fill, h, waiting } from "./dom.js";
import { outcomeInWords } from "./matches.js";

export class Decision {
  #body = h("div", { class: "stack" });
  #answers = h("div");
  #countdown = new Countdown();
  #times = h("input", { type: "number", min: 1, max: 1000, value: 1 });
  #always = h("input", { type: "checkbox" });
  #ownDice = h("input", { type: "checkbox" });

  /** @param {import("./table.js").Table} table @param {AbortSignal} left */
  constructor(table, left) {
    this.table = table;
    const typed = h("input", {
      "aria-label": "Type an action",
      placeholder: "Type an action",
      autocomplete: "off",
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (typed.value.trim()) table.play(typed.value);
      typed.select();
    };
    const diceKey = `real dice:${table.about.match}`;
    const followDice = () => {
      sessionStorage.setItem(diceKey, `${this.hasOwnDice}`);
      this.#times.disabled = this.hasOwnDice;
    };
    this.#ownDice.checked = table.about.seat === null && sessionStorage.getItem(diceKey) === "true";
    this.#times.disabled = this.hasOwnDice;
    this.#ownDice.addEventListener("change", followDice);
    this.more = h(
      "details",
      { class: "more" },
      h("summary", {}, "Repeats, real dice and typing"),
      !table.about.has_secrets &&
        h("label", { class: "tick" }, "Do my next action", this.#times, "times"),
      h("label", { class: "tick" }, this.#always, "Give my next answer whenever this is asked"),
      table.about.seat === null && h("label", { class: "tick" }, this.#ownDice, "I roll real dice"),
      h("form", { class: "link", onsubmit }, typed, h("button", {}, "Play")),
    );
    const parts = [this.#countdown.element, this.#body, this.#answers, this.more];
    this.element = h(
      "section",
      { class: "decision", "aria-label": "Your decision", tabindex: -1 },
      parts,
    );
    left.addEventListener("abort", () => this.close());
  }

  /** Nothing more can be played from here. */
  close() {
    this.#countdown.follow(null, Boolean);
    fill(this.element, h("p", { class: "empty" }, "This table is closed."));
  }

  /** How the next action is to be played. A repeat and a standing answer are for that one alone. */
  takeOptions() {
    const options = { times: Number(this.#times.value) || 1, always: this.#always.checked };
    this.#times.value = "1";
    this.#always.checked = false;
    return options;
  }

  get hasOwnDice() {
    return this.#ownDice.checked;
  }

  /** @param {Seen} seen @param {boolean} isPast @param {string | null} awaited A seat at this keyboard. */
  show(seen, isPast, awaited) {
    const focused = document.activeElement;
    const wasHere = this.#body.contains(focused) || focused === this.element;
    const isByKeyboard = focused?.matches(":focus-visible");
    const mayAct = !isPast && seen.actions.length > 0;
    fill(this.#body, this.#content(seen, isPast, awaited));
    fill(this.#answers, !isPast && seen.answers.map((answer) => this.#standing(answer)));
    this.more.hidden = !mayAct;
    if (!isPast) this.#countdown.follow(mayAct ? seen.prompt.clock : null, this.table.timeOut);
    const all = actionButtons(this.#body);
    const same = (/** @type {unknown} */ text) => all.find((each) => each.dataset.action === text);
    const again = same(focused?.getAttribute("data-action"));
    if (!again && !this.more.contains(focused)) this.element.scrollTop = 0;
    if (!wasHere) return;
    const next = again ?? same(seen.prompt.default) ?? all[0] ?? this.#body.querySelector("button");
    (next ?? this.element).focus({ preventScroll: !isByKeyboard });
  }

  /** @param {Seen} seen @param {boolean} isPast @param {string | null} awaited @returns {Child} */
  #content(seen, isPast, awaited) {
    const { table } = this;
    const primary = { class: "primary large" };
    if (isPast) {
      const back = button("Back to now", () => table.lookAt(Infinity), primary);
      return [h("h2", {}, `Looking back at decision ${seen.decision}`), back];
    }
    if (seen.outcome) {
      const href = `#/new/${encodeURIComponent(table.about.game)}`;
      const another = table.about.seat === null && h("a", { class: "button", href }, "New match");
      return [ending(seen, seen.outcome), another];
    }
    if (awaited !== null) {
      // The second half of the last player's double click must not show this one's secrets.
      const take = button(
        `I am ${awaited}`,
        ({ detail }) => detail < 2 && table.takeSeat(awaited),
        primary,
      );
      return [h("h2", {}, `Pass the screen to ${awaited}`), take];
    }
    if (!seen.actions.length) return waiting(seen.prompt.text);
    const isNamed =
      seen.seats.length === 1 ||
      ` ${seen.prompt.text}`.replace(/[:,.?']/g, " ").includes(` ${seen.actor} `);
    const question = h(
      "h2",
      {},
      !isNamed && `${seen.actor}: `,
      table.glossary.marked(seen.prompt.text),
    );
    return [question, choices(seen, { play: (text) => table.play(text), explain: table.explain })];
  }

  /** @param {Seen["answers"][0]} answer */
  #standing({ topic, actions }) {
    const answer = actions.map((text) => text ?? "the default").join(", or else ");
    const stop = button("Ask again", () => this.table.askAgain(topic), {
      class: "quiet",
      "aria-label": `Ask again: ${topic}`,
    });
    return h(
      "p",
      { class: "standing note" },
      h("span", {}, `${topic}: always `, h("b", {}, answer)),
      stop,
    );
  }
}

/** @param {Seen} seen @param {Outcome} outcome */
function ending(seen, { detail, scores, name }) {
  const rows = Object.entries(scores ?? {}).map(([seat, score]) =>
    h("li", {}, `${seat} `, h("b", {}, score)),
  );
  const saysMore =
    rows.length > 1 && Object.values(scores ?? {}).some((score) => ![-1, 0, 1].includes(score));
  const parts = [
    h("h2", {}, outcomeInWords(seen)),
    h("p", {}, detail),
    saysMore && h("ul", { class: "chips" }, rows),
  ];
  return h("div", { class: `outcome ${name}` }, parts);
}
