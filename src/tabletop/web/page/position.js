// All the panels of one position.

import { BoardView } from "./boards.js";
import { button, dialog, fill, h, picture } from "./dom.js";
import { sheetCards } from "./sheets.js";

/**
 * @param {HTMLElement} place @param {Seen} seen @param {Action[]} actions
 * @param {import("./terms.js").Glossary} glossary @param {(text: string) => void} play
 */
export function showPosition(place, seen, actions, glossary, play) {
  const choose = (/** @type {Action[]} */ own) => {
    if (own.length === 1) return play(own[0].text);
    const pick = (/** @type {Action} */ { text, hint }) => {
      const take = () => {
        box.close();
        play(text);
      };
      return button([h("b", {}, text), h("span", {}, hint)], take, { class: "action" });
    };
    const box = dialog("Which?", h("div", { class: "actions" }, own.map(pick)));
  };
  const acting = (/** @type {string} */ id) => {
    const own = actions.filter((action) => action.concerns === id);
    return own.length ? () => choose(own) : null;
  };
  const drawn = seen.panels.filter((panel) => panel.kind === "board");
  const boards = drawn.filter((board) => board.svg).map((board) => new BoardView(board));
  const sheets = seen.panels.filter((panel) => panel.kind === "sheet");
  const own =
    seen.picture &&
    !boards.length &&
    h("figure", { class: "board" }, picture(seen.picture, "The position"));
  const scrolled = [...place.querySelectorAll(".scroller")].map((each) => [
    each.scrollLeft,
    each.scrollTop,
  ]);
  place.classList.toggle(
    "beside",
    boards.some((board) => board.element.matches(".tall")),
  );
  place.classList.toggle("roomy", !boards.length && !own && sheets.length <= 4);
  fill(
    place,
    (own || boards.length > 0) &&
      h(
        "div",
        { class: "stack boards" },
        own,
        boards.map((board) => board.element),
      ),
    h("div", { class: "stack" }, sheetCards(sheets, glossary, acting)),
  );
  for (const board of boards) board.offer(actions, choose);
  place.querySelectorAll(".scroller").forEach((each, n) => {
    each.scrollTo(scrolled[n]?.[0] ?? 0, scrolled[n]?.[1] ?? 0);
  });
  // Whoever has scrolled down to the sheets stays there until the map is needed.
  const map = boards.find((board) => board.element.matches(".tall"));
  if (place.scrollTop === 0 || map?.element.querySelector(".mark")) map?.reveal();
}
