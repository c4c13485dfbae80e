// Chooses the screen from the address.

import { actAs, keepOwnerToken } from "./api.js";
import { dice } from "./dice.js";
import { button, fill, h, problem, waiting } from "./dom.js";
import { home } from "./home.js";
import { newMatch } from "./new-match.js";
import { table } from "./table.js";
import { workshop } from "./workshop.js";

/** @type {Record<string, (main: HTMLElement, name: string, left: AbortSignal) => Promise<void>>} */
const SCREENS = {
  "": home,
  new: newMatch,
  match: table,
  seat: (main, _, left) => table(main, null, left),
  workshop,
  dice,
};

let leaving = new AbortController();

async function show() {
  if (location.hash.startsWith("#owner=")) {
    keepOwnerToken(location.hash.slice("#owner=".length));
    history.replaceState(null, "", "#/");
  }
  leaving.abort();
  leaving = new AbortController();
  const left = leaving.signal;
  const [, kind = "", name = ""] = location.hash.split("/");
  // A screen that is slow to load then draws into an element that is gone.
  const main = h("main", { tabindex: -1, class: `${kind || "home"}-screen` }, waiting("Loading…"));
  document.querySelector("main")?.replaceWith(main);
  for (const box of document.querySelectorAll("dialog")) box.close();
  markScreen(kind);
  actAs(kind === "seat" ? name : null);
  try {
    if (!Object.hasOwn(SCREENS, kind)) throw new Error("There is no such page.");
    await SCREENS[kind](main, decodeURIComponent(name), left);
  } catch (error) {
    fill(main, h("h1", {}, "That did not open"), problem(error), button("Try again", show));
  }
  if (left.aborted) return;
  document.title = `${main.querySelector("h1")?.textContent} · tabletop`;
  if (document.activeElement === document.body) main.focus({ preventScroll: true });
}

/** @param {string} kind */
function markScreen(kind) {
  document.body.classList.toggle("guest", kind === "seat");
  document.querySelector(".brand")?.setAttribute("tabindex", kind === "seat" ? "-1" : "0");
  const current = ["workshop", "dice"].includes(kind) ? `#/${kind}` : "#/";
  for (const link of document.querySelectorAll(".site nav a")) {
    link.setAttribute("aria-current", link.getAttribute("href") === current ? "page" : "false");
  }
  scrollTo(0, 0);
}

const root = document.documentElement;
root.dataset.scheme = localStorage.getItem("scheme") ?? "";
document.getElementById("scheme")?.addEventListener("click", () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (root.dataset.scheme || usual) === "dark" ? "light" : "dark";
  root.dataset.scheme = wanted === usual ? "" : wanted;
  localStorage.setItem("scheme", root.dataset.scheme);
});
addEventListener("hashchange", show);
show();
