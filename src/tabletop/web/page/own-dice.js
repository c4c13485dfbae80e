// Asking for the faces of real dice, and for real cards.

import { isRefusal } from "./api.js";
import { button, dialog, h } from "./dom.js";

/**
 * Makes the call again with each roll that it needs, unless the player gives up.
 * @param {(faces: number[]) => Promise<unknown>} attempt @param {string | null} seat
 */
export async function withOwnDice(attempt, seat) {
  const faces = [];
  for (;;) {
    try {
      return await attempt(faces);
    } catch (error) {
      if (!isRefusal(error, "need_roll")) throw error;
      /** @type {Need} */
      const need = error.data;
      const isHidden = need.to !== null && !need.to.includes(seat ?? "");
      const more =
        isHidden && !need.cards ? rolled(need) : await ask(error.message, need, isHidden);
      if (!more) return;
      faces.push(...more);
    }
  }
}

/** @param {Need} need */
function rolled({ count, sides }) {
  return Array.from({ length: count }, () => 1 + Math.floor(Math.random() * sides));
}

/** What a deck holds is never listed: that would tell what the hands do. @param {string} text @param {Need} need */
function read(text, { cards, count, sides }) {
  if (cards) {
    const card = Object.keys(cards).find(
      (name) => name.toLowerCase() === text.trim().toLowerCase(),
    );
    return card === undefined ? null : [cards[card]];
  }
  const faces = text
    .trim()
    .split(/[\s,+]+/)
    .map(Number);
  const fit = faces.every((face) => Number.isInteger(face) && face >= 1 && face <= sides);
  return fit && faces.length === count ? faces : null;
}

/** @param {string} question @param {Need} need @param {boolean} isHidden @returns {Promise<number[] | null>} */
function ask(question, need, isHidden) {
  const many = need.count === 1 ? "One number" : `${need.count} numbers`;
  const wanted = need.cards ? "The card's name" : `${many} from 1 to ${need.sides}`;
  const input = h("input", {
    autocomplete: "off",
    type: need.to && need.cards ? "password" : "text",
  });
  const fault = h("p", { class: "problem", role: "alert" });
  return new Promise((resolve) => {
    const give = (/** @type {number[] | null} */ faces) => {
      fault.textContent = need.cards ? "The deck has no such card left." : `${wanted}, please.`;
      if (!faces) return;
      resolve(faces);
      box.close();
    };
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      give(read(input.value, need));
    };
    const tools = [
      h("button", { class: "primary" }, "Go on"),
      button("Do it for me", () => give(rolled(need))),
    ];
    const form = h(
      "form",
      { onsubmit },
      isHidden &&
        h("p", {}, `This card is not for you to see: let ${need.to?.[0] ?? "a helper"} type it.`),
      h("label", { class: "field" }, h("span", {}, wanted), input),
      fault,
      h("div", { class: "row" }, tools),
    );
    const box = dialog(question, form);
    box.addEventListener("close", () => resolve(null));
    input.focus();
  });
}
