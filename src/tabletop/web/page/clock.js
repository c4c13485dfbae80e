// A prompt's time limit. It runs on while one prompt after another has an equal clock.

import { h } from "./dom.js";

export class Countdown {
  element = h("p", { class: "clock", role: "timer", hidden: true });
  #running = "";
  #timer = 0;

  /** @param {Clock | null} clock @param {(timeout: string) => void} play */
  follow(clock, play) {
    const key = clock ? JSON.stringify(clock) : "";
    if (key === this.#running) return;
    this.#running = key;
    clearInterval(this.#timer);
    this.element.hidden = !clock;
    if (!clock) return;
    const deadline = Date.now() + 1000 * clock.seconds;
    const tick = () => {
      const left = Math.ceil((deadline - Date.now()) / 1000);
      this.element.textContent = left > 0 ? `${left} s left` : "Time is up.";
      if (left <= 0) play(clock.timeout);
    };
    tick();
    this.#timer = setInterval(tick, 500);
  }
}
