// The games, and the matches in progress.

import { call, games } from "./api.js";
import { button, dialog, filePicker, fill, h, picture, telling, textOf } from "./dom.js";
import { downloadSave, outcomeInWords } from "./matches.js";

const SHOWN_AT_FIRST = 6;

/** @param {HTMLElement} main @param {string} _ @param {AbortSignal} left */
export async function home(main, _, left) {
  const list = h("div");
  const [offered] = await Promise.all([games(), showMatches(list)]);
  const open = telling(async (/** @type {File} */ file) => {
    location.hash = `#/match/${(await call("load", { save: await textOf(file) })).match}`;
  });
  const frames = new Map(offered.map((game) => [game, h("div", { class: "preview" })]));
  fill(
    main,
    h("header", { class: "row" }, h("h1", {}, "Your matches"), filePicker("Open a save…", open)),
    list,
    h("h2", {}, "Begin a game"),
    h("ul", { class: "games" }, [...frames].map(gameCard)),
  );
  showPictures(frames, left);
}

/**
 * One at a time: each is a bot's game, and all at once would hold up the player's next click.
 * @param {Map<GameInfo, HTMLElement>} frames @param {AbortSignal} left
 */
async function showPictures(frames, left) {
  for (const [game, frame] of frames) {
    if (left.aborted) return;
    await call("preview", { game: game.name }).then(
      ({ svg }) => fill(frame, cropped(picture(svg, ""))),
      () => fill(frame, h("span", { class: "note" }, "No picture")),
    );
  }
}

/** @param {[GameInfo, HTMLElement]} card */
function gameCard([game, frame]) {
  const href = `#/new/${encodeURIComponent(game.name)}`;
  const words = h("div", {}, h("h3", {}, game.title), h("p", {}, game.summary));
  return h("li", {}, h("a", { class: "card", href }, frame, words));
}

/** @param {HTMLElement} list */
async function showMatches(list, most = SHOWN_AT_FIRST) {
  /** @type {Summary[]} */
  const matches = (await call("matches")).matches;
  matches.sort((one, other) => Number(!!one.outcome) - Number(!!other.outcome));
  const again = telling(() => showMatches(list, most));
  const all = telling(() => showMatches(list, Infinity));
  const rows = matches.slice(0, most).map((match) => matchRow(match, again));
  fill(
    list,
    rows.length
      ? h("ul", { class: "matches" }, rows)
      : h("p", { class: "empty" }, "No matches yet. Pick a game below: every move is kept."),
    matches.length > most && button(`Show all ${matches.length}`, all),
  );
}

/** @param {Summary} match @param {() => unknown} onRemoved */
function matchRow(match, onRemoved) {
  const title = [match.title, ...match.variants].join(" + ");
  const turn = match.seats.length > 1 ? `${match.actor} to play` : "In progress";
  const state = match.outcome ? outcomeInWords(match) : turn;
  const remove = telling(async () => {
    await call("close", { match: match.match });
    document.querySelector("dialog")?.close();
    onRemoved();
  });
  const confirm = () =>
    dialog(
      "Delete this match?",
      h("p", {}, `${title}, at decision ${match.decision}. Its links will stop working.`),
      h(
        "div",
        { class: "row" },
        button("Download its save", () => downloadSave(match)),
        button("Delete", remove, { class: "primary" }),
      ),
    );
  const note = h("span", { class: "note" }, `${state} · decision ${match.decision}`);
  return h(
    "li",
    { class: "card" },
    h("a", { href: `#/match/${match.match}` }, h("strong", {}, title), note),
    button("×", confirm, { class: "quiet", "aria-label": `Delete match ${match.match}, ${title}` }),
  );
}

/** A tall picture shows its top, and a wide one all of itself. @param {HTMLImageElement} image */
function cropped(image) {
  const mark = () => image.classList.toggle("tall", image.naturalWidth < 1.5 * image.naturalHeight);
  image.addEventListener("load", mark);
  return image;
}
