// Boards, with a mark on each tile where something can be done.

import { button, drawing, h } from "./dom.js";

export class BoardView {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.svg = drawing(board.svg);
    this.svg.setAttribute("role", "img");
    this.svg.setAttribute("aria-label", described(board));
    this.canvas = h("div", { class: "canvas" }, this.svg);
    const [width, height] = ["width", "height"].map((name) => Number(this.svg.getAttribute(name)));
    this.canvas.style.setProperty("--ratio", `${width / height}`);
    this.canvas.style.setProperty("--width", `${width}px`);
    this.canvas.style.setProperty("--across", `${Math.sqrt(board.tiles.length) || 99}`);
    this.caption = h("span", { class: "note", "aria-hidden": "true" });
    this.canvas.addEventListener("pointerover", ({ target }) => {
      const id = /** @type {Element} */ (target).closest("[data-tile]")?.getAttribute("data-tile");
      if (id) this.caption.textContent = this.#whatIsAt(id);
    });
    const zoom = button("Zoom", () => this.element.closest("main")?.classList.toggle("zoomed"), {
      class: "quiet zoom",
    });
    const head = h("figcaption", {}, h("strong", {}, board.title), this.caption, zoom);
    this.element = h(
      "figure",
      { class: `board ${height > 300 && width < 1.4 * height ? "tall" : ""}` },
      head,
      h("div", { class: "scroller" }, this.canvas),
    );
  }

  /** @param {string} id */
  #whatIsAt(id) {
    const things = [
      ...this.board.tiles.filter((tile) => tile.id === id),
      ...this.board.tokens.filter((token) => token.tile === id),
    ];
    const names = things.map((thing) => thing.name).filter(Boolean);
    return names.length ? `${id}: ${names.join(", ")}` : id;
  }

  /**
   * It must be on the page by now. The marks are for a pointer: the list has the same actions.
   * @param {Action[]} actions @param {(actions: Action[]) => void} choose
   */
  offer(actions, choose) {
    const tileOf = (/** @type {Action} */ { concerns }) =>
      this.board.tokens.find((token) => token.id === concerns)?.tile ?? concerns ?? "";
    const whole = this.svg.getBoundingClientRect();
    const marks = [...Map.groupBy(actions, tileOf)].flatMap(([id, own]) => {
      const box = this.svg
        .querySelector(`[data-tile="${CSS.escape(id)}"]`)
        ?.getBoundingClientRect();
      if (!box) return [];
      const title = own.map(({ text, hint }) => (hint ? `${text}: ${hint}` : text)).join("\n");
      const isAtAToken =
        !this.board.tiles.length || this.board.tokens.some((token) => token.tile === id);
      const attributes = {
        class: `mark ${isAtAToken ? "ring" : ""}`,
        "data-tile": id,
        tabindex: -1,
        "aria-hidden": "true",
        title,
      };
      const mark = button("", () => choose(own), attributes);
      mark.style.left = `${(100 * (box.left - whole.left)) / whole.width}%`;
      mark.style.top = `${(100 * (box.top - whole.top)) / whole.height}%`;
      mark.style.width = `${(100 * box.width) / whole.width}%`;
      mark.style.height = `${(100 * box.height) / whole.height}%`;
      return [mark];
    });
    this.canvas.append(...marks);
  }

  /** On a small screen, the part of a map that matters may be out of sight. */
  reveal() {
    const topmost = `[data-tile="${CSS.escape(this.board.tokens.at(-1)?.tile ?? "")}"]`;
    const marks = [...this.canvas.querySelectorAll(".mark")];
    const top = (/** @type {Element} */ each) => each.getBoundingClientRect().top;
    marks.sort((one, other) => top(one) - top(other));
    const ends = marks.length ? [marks.at(-1), marks[0]] : [this.svg.querySelector(topmost)];
    for (const each of ends) each?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/** @param {Board} board */
function described({ title, tokens }) {
  const pieces = tokens.map(({ id, name, tile }) => `${name || id} at ${tile}`);
  return `${title || "The board"}. ${pieces.join("; ")}`;
}
