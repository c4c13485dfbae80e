// A match being played: which seat is looking, at which decision, and what its clicks do.

import { call, isRefusal } from "./api.js";
import { byKeyboard } from "./choices.js";
import { Decision } from "./decision.js";
import { fill, h, messageOf, problem, telling, toast } from "./dom.js";
import { follow } from "./live.js";
import { withOwnDice } from "./own-dice.js";
import { showPosition } from "./position.js";
import { seatsDialog } from "./seats.js";
import { news, showStory } from "./story.js";
import { Glossary, hideBubble, showBubble } from "./terms.js";
import { Toolbar } from "./toolbar.js";

const STEPS = 30;
const BOTS_GIVE_UP = 10_000;

/** @param {HTMLElement} main @param {string | null} match A guest's link stands for it. @param {AbortSignal} left */
export async function table(main, match, left) {
  /** @type {About} */
  const about = await call("wait", match === null ? {} : { match });
  const { terms } = await call("explain", { match: about.match });
  const opened = new Table(main, about, new Glossary(terms), left);
  await opened.update(about);
  const report = (/** @type {unknown} */ error) => opened.report(error);
  follow(about, left, (next) => opened.update(next), report).then(() => opened.close());
  if (sessionStorage.getItem("invited") === about.match) seatsDialog(about);
  sessionStorage.removeItem("invited");
}

export class Table {
  /** @type {string | null} The seat that is looking, or null for an onlooker. */
  seat = null;
  /** @type {number | null} An earlier decision that is being looked at. */
  #at = null;
  #shown = { decision: -1, revision: -1, freshAfter: -1 };
  #latest = { revision: -1, drawn: Promise.resolve() };
  #steps = STEPS;
  #drawings = 0;
  #isBusy = false;
  #position = h("section", { class: "position", "aria-label": "The position", tabindex: 0 });
  #story = h("section", { class: "story", "aria-label": "The story so far", tabindex: 0 });
  #banner = h("p", { class: "banner", role: "alert", hidden: true });
  #spoken = h("p", { class: "unseen", "aria-live": "polite" });

  /** @param {HTMLElement} main @param {About} about @param {Glossary} glossary @param {AbortSignal} left */
  constructor(main, about, glossary, left) {
    this.main = main;
    this.about = about;
    this.glossary = glossary;
    this.toolbar = new Toolbar(this);
    this.decision = new Decision(this, left);
    const side = h(
      "div",
      { class: "side card" },
      this.toolbar.history,
      this.#story,
      this.decision.element,
    );
    const toTheEnd = () => this.#story.scrollTo(0, this.#story.scrollHeight);
    new ResizeObserver(toTheEnd).observe(this.#story);
    main.classList.add("table");
    fill(main, this.toolbar.element, this.#banner, side, this.#position, this.#spoken);
    addEventListener("keydown", (event) => byKeyboard(this.decision.element, event, this.explain), {
      signal: left,
    });
  }

  /** The seats that are played at this keyboard. */
  get #ours() {
    const { seat, seats, bots, links } = this.about;
    if (seat !== null) return [seat];
    return seats.filter((each) => !Object.hasOwn(bots, each) && !Object.hasOwn(links, each));
  }

  /** Settles who is looking. Gives a seat that must first be handed the screen, if any. */
  #seatThePlayer() {
    const [ours, { actor, has_secrets }] = [this.#ours, this.about];
    const isOurs = actor !== null && ours.includes(actor);
    if (has_secrets && ours.length > 1) {
      if (!isOurs || this.seat !== actor) this.seat = null;
      return isOurs && this.seat === null ? actor : null;
    }
    this.seat = isOurs ? actor : (ours.find((each) => each === this.seat) ?? ours[0] ?? null);
    return null;
  }

  /** @param {About} about */
  async update(about) {
    if (about.revision < this.about.revision) return;
    this.about = about;
    if (this.#at !== null && this.#at >= about.decision) this.#at = null;
    // A move of ours is also reported by the wait for others' moves, and is drawn only once.
    if (about.revision !== this.#latest.revision) {
      this.#latest = { revision: about.revision, drawn: this.draw() };
      const isABotsTurn = about.actor !== null && Object.hasOwn(about.bots, about.actor);
      if (isABotsTurn && about.decision < BOTS_GIVE_UP)
        call("go_on", { match: about.match }).catch(toast);
    }
    await this.#latest.drawn.catch((error) => {
      this.#latest.revision = -1;
      throw error;
    });
  }

  async draw() {
    const [ticket, awaited, at] = [++this.#drawings, this.#seatThePlayer(), this.#at];
    const { match, decision, seats } = this.about;
    const since = Math.max(0, (at ?? decision) - this.#steps);
    const [{ seen, revision }, story] = await Promise.all([
      call("see", { match, seat: this.seat, at, pictures: true }),
      call("story", { match, seat: this.seat, since, until: at }).catch((error) => ({
        error,
        steps: [],
      })),
    ]);
    if (ticket !== this.#drawings) return;
    const steps = story.steps.filter((/** @type {Step} */ step) => step.decision <= seen.decision);
    const before = this.#shown;
    const stepped = Math.min(before.decision < 0 ? Infinity : before.decision, seen.decision - 1);
    const freshAfter = before.decision === seen.decision ? before.freshAfter : stepped;
    const actions = at === null ? seen.actions : [];
    this.#shown = { decision: seen.decision, revision, freshAfter };
    hideBubble();
    showPosition(this.#position, seen, actions, this.glossary, (text) => this.play(text));
    showStory(this.#story, steps, this.glossary, {
      hasSeats: seats.length > 1,
      freshAfter,
      earlier: this.#earlier,
    });
    if (story.error) fill(this.#story, problem(story.error));
    this.decision.show(seen, at !== null, awaited);
    this.toolbar.show(seen, actions.length > 0);
    this.#story.scrollTop = this.#story.scrollHeight;
    this.#spoken.textContent = `${news(steps, freshAfter)} ${seen.prompt.text}`;
    this.main.dataset.decision = seen.decision;
  }

  /** @param {unknown} error */
  report(error) {
    const isOffline = isRefusal(error, "offline");
    this.#banner.hidden = !error;
    fill(
      this.#banner,
      isOffline ? "The server does not answer. Trying again…" : !!error && messageOf(error),
    );
  }

  /** The match is deleted, or the link is ended. What was last seen stays. */
  close() {
    this.decision.close();
    for (const each of this.main.querySelectorAll("button, input"))
      each.toggleAttribute("disabled", true);
  }

  /** One at a time: a click before the last is answered is for a position that is gone. @param {() => Promise<unknown>} change */
  async #changing(change) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.main.setAttribute("aria-busy", "true");
    try {
      await change().catch(toast);
      await this.update(await call("wait", { match: this.about.match }));
    } catch (error) {
      this.report(error);
    }
    this.#isBusy = false;
    this.main.removeAttribute("aria-busy");
  }

  /** @param {string} action */
  play(action) {
    return this.#changing(() => {
      const { times, always } = this.decision.takeOptions();
      const move = {
        match: this.about.match,
        action,
        by: this.seat,
        revision: this.#shown.revision,
        always,
      };
      if (!this.decision.hasOwnDice) return call("play", { ...move, times, forced: true });
      return withOwnDice((faces) => call("play", { ...move, faces }), this.seat);
    });
  }

  /** The clock asks until it is answered, so one who is looking back is first brought to now. */
  timeOut = (/** @type {string} */ action) =>
    this.#at === null ? this.play(action) : this.lookAt(Infinity);

  undo() {
    this.#at = null;
    const undo = (/** @type {boolean} */ forced) =>
      call("undo", { match: this.about.match, forced });
    // In some games every choice is a lone one.
    return this.#changing(() =>
      undo(!this.decision.hasOwnDice).catch((error) => {
        if (isRefusal(error, "history")) return undo(false);
        throw error;
      }),
    );
  }

  /** @param {string} topic */
  askAgain(topic) {
    return this.#changing(() =>
      call("ask_again", { match: this.about.match, by: this.seat, topic }),
    );
  }

  takeSeat = telling(async (/** @type {string} */ seat) => {
    this.seat = seat;
    await this.draw();
  });

  lookAt = telling(async (/** @type {number} */ decision) => {
    this.#at = decision < this.about.decision ? Math.max(0, decision) : null;
    await this.draw();
  });

  #earlier = telling(async () => {
    const fromTheEnd = this.#story.scrollHeight;
    this.#steps *= 4;
    await this.draw();
    this.#story.scrollTop = this.#story.scrollHeight - fromTheEnd;
  });

  explain = async (/** @type {string} */ term, /** @type {Element} */ anchor) => {
    const { text } = await call("explain", { match: this.about.match, term }).catch(() => ({}));
    const lines = (text ?? "The game has no rule text for this.").split("\n");
    this.#spoken.textContent = lines.join(" ");
    showBubble(
      anchor,
      lines.map((/** @type {string} */ line) => h("p", {}, line)),
    );
  };
}
