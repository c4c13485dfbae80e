// A table's title, its tools, and the way back through its history.

import { call } from "./api.js";
import { button, dialog, fill, h, loading } from "./dom.js";
import { downloadSave } from "./matches.js";
import { seatsDialog } from "./seats.js";

export class Toolbar {
  #title = h("h1");
  #seat = h("span", { class: "note" });
  #place = h("output", { class: "note" });
  #slider = h("input", { type: "range", min: 0, "aria-label": "Step through the history" });

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    const isOwner = table.about.seat === null;
    const go = (/** @type {number} */ by) => table.lookAt(Number(this.#slider.value) + by);
    this.#slider.addEventListener("input", () => go(0));
    this.undo = button("Undo", () => table.undo());
    this.hint = button("Hint", () => this.#showHint());
    this.back = button("‹", () => go(-1), { "aria-label": "One step back" });
    this.on = button("›", () => go(1), { "aria-label": "One step on" });
    const tools = [
      isOwner && this.undo,
      this.hint,
      button("Rules", () => table.glossary.open()),
      button("Journal", () => this.#showJournal()),
      isOwner && button("Seats", () => seatsDialog(table.about)),
      isOwner && button("Download", () => downloadSave(table.about)),
    ];
    const toggle = () => raise.setAttribute("aria-pressed", `${raise.ariaPressed !== "true"}`);
    const raise = button("▴", toggle, {
      class: "raise",
      "aria-label": "More room for the story and the actions",
      "aria-pressed": "false",
    });
    this.history = h(
      "div",
      { class: "history" },
      this.back,
      this.#slider,
      this.on,
      this.#place,
      raise,
    );
    const names = h("div", { class: "names" }, this.#title, this.#seat);
    this.element = h("header", { class: "toolbar" }, names, h("div", { class: "row" }, tools));
  }

  /** @param {Seen} seen @param {boolean} mayAct */
  show(seen, mayAct) {
    const { title, variants, decision, seats } = this.table.about;
    const last = Math.max(decision, seen.decision);
    fill(this.#title, [title, ...variants].join(" + "));
    fill(
      this.#seat,
      seats.length > 1 && (seen.seat === null ? "Looking on" : `You are ${seen.seat}`),
    );
    this.#slider.max = `${last}`;
    this.#slider.value = `${seen.decision}`;
    this.#place.textContent = `${seen.decision} of ${last}`;
    this.back.disabled = seen.decision === 0;
    this.on.disabled = seen.decision === last;
    this.undo.disabled = last === 0;
    this.hint.disabled = !mayAct;
  }

  #showHint() {
    const [place, { about, seat }] = [h("div"), this.table];
    const box = dialog("Hint", place);
    loading(place, "Working it out…", async () => {
      const { above, actions, below } = await call("hint", { match: about.match, by: seat });
      const row = (/** @type {{text: string, worth: string}} */ { text, worth }) => {
        const take = () => {
          box.close();
          this.table.play(text);
        };
        return button([h("b", {}, text), h("span", {}, worth)], take, { class: "action" });
      };
      return [
        above.map(sentence),
        h("div", { class: "actions" }, actions.map(row)),
        below.map(sentence),
      ];
    });
  }

  #showJournal() {
    const [place, { about, seat }] = [h("div"), this.table];
    dialog("Journal", place);
    loading(place, "Reading…", async () => {
      const { lines } = await call("journal", { match: about.match, seat });
      return lines.length
        ? lines.map(sentence)
        : h("p", { class: "empty" }, "The journal is empty.");
    });
  }
}

/** @param {string} text */
function sentence(text) {
  return h(
    "p",
    {},
    text.split("`").map((part, place) => (place % 2 ? h("b", {}, part) : part)),
  );
}
