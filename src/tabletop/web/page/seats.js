// Giving each seat to the owner, a friend or a bot.

import { call, gameNamed } from "./api.js";
import { button, dialog, fill, h, loading, telling } from "./dom.js";

const ME = "me";
const FRIEND = "friend";
const BOT = "bot:";

export class SeatPicker {
  element = h("div", { class: "seats" });
  /** @type {Map<string, HTMLSelectElement>} */
  #selects = new Map();

  /** @param {GameInfo} game */
  constructor(game) {
    this.bots = [...new Set([game.default_bot, ...game.bots, "search"])];
  }

  /** @param {string[]} seats @param {About} [now] */
  show(seats, now) {
    const before = this.#selects;
    this.#selects = new Map();
    const rows = seats.map((seat, place) => {
      const select = before.get(seat) ?? this.#select(seat, now);
      const [oldName, old] = [...before][place] ?? [];
      const isRenamed = old && !before.has(seat) && !seats.includes(oldName);
      if (isRenamed) select.value = old.value;
      this.#selects.set(seat, select);
      return h("label", { class: "field" }, h("span", {}, seat), select);
    });
    fill(this.element, rows);
  }

  /** @param {string} seat @param {About} [now] */
  #select(seat, now) {
    const select = h(
      "select",
      { "aria-label": `Who plays ${seat}` },
      h("option", { value: ME }, "Me"),
      h("option", { value: FRIEND }, "A friend, by a link"),
      this.bots.map((bot) => h("option", { value: BOT + bot }, `The bot ${bot}`)),
    );
    if (now && Object.hasOwn(now.links, seat)) select.value = FRIEND;
    if (now && Object.hasOwn(now.bots, seat)) select.value = BOT + now.bots[seat];
    return select;
  }

  get chosen() {
    const all = [...this.#selects].map(([seat, select]) => [seat, select.value]);
    const bots = all.filter(([, who]) => who.startsWith(BOT));
    return {
      bots: Object.fromEntries(bots.map(([seat, who]) => [seat, who.slice(BOT.length)])),
      friends: all.filter(([, who]) => who === FRIEND).map(([seat]) => seat),
    };
  }
}

/** @param {About} about */
export function seatsDialog(about) {
  const place = h("div");
  dialog("Seats", place);
  loading(place, "Loading…", async () => {
    const picker = new SeatPicker(await gameNamed(about.game));
    const links = h("div", {}, linkList(about));
    const apply = telling(async () => {
      const { match } = about;
      await call("seat_bots", { match, bots: picker.chosen.bots });
      const given = await call("invite", { match, seats: picker.chosen.friends });
      fill(links, linkList({ ...about, ...given }), h("p", { role: "status" }, "Seats changed."));
    });
    picker.show(about.seats, about);
    return [picker.element, button("Change seats", apply, { class: "primary" }), links];
  });
}

/** @param {About} about */
function linkList({ links, address }) {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const base = (isLocal && address) || location.origin + location.pathname;
  const rows = Object.entries(links).map(([seat, token]) => {
    const value = `${base}#/seat/${token}`;
    const input = h("input", { readonly: true, value, "aria-label": `Link for ${seat}` });
    const copy = button("Copy", () => {
      input.select();
      document.execCommand("copy"); // The newer way needs HTTPS, which a home network lacks.
      copy.textContent = "Copied";
    });
    return h("div", { class: "link" }, h("strong", {}, seat), input, copy);
  });
  const note = address
    ? "Whoever has a link can see and play that seat."
    : "These links work only on this computer. For friends elsewhere, run tabletop serve --host 0.0.0.0.";
  return rows.length > 0 && [h("h3", {}, "Links"), rows, h("p", { class: "note" }, note)];
}
