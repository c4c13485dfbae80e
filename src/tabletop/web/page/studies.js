// A check or a comparison, from its progress to its report.

import { call } from "./api.js";
import { button, download, fill, h, problem, telling } from "./dom.js";

const TITLES = { check: "Check", compare: "Comparison" };

/** @param {HTMLElement} place @param {"check" | "compare"} kind @param {Params} params @param {AbortSignal} left */
export async function study(place, kind, params, left) {
  const bar = h("progress", { "aria-label": TITLES[kind] });
  const status = h("p", { class: "note" }, "Starting…");
  const show = (/** @type {Child[]} */ ...inner) =>
    left.aborted || fill(place, h("h2", {}, TITLES[kind]), inner);
  place.hidden = false;
  try {
    const { study } = await call("study", { kind, ...params });
    const cancel = () => call("cancel", { study }).catch(Boolean);
    left.addEventListener("abort", cancel);
    show(h("div", { class: "link" }, bar, button("Cancel", cancel)), status);
    place.scrollIntoView({ block: "nearest" });
    let news = await call("progress", { study });
    while (news.state === "running") {
      if (news.total) {
        bar.value = news.done / news.total;
        const unit = kind === "check" ? "decisions" : "games";
        status.textContent = `${news.done.toLocaleString()} of up to ${news.total.toLocaleString()} ${unit}`;
      }
      await new Promise((done) => setTimeout(done, 300));
      news = await call("progress", { study });
    }
    if (left.aborted) await cancel();
    if (news.state === "cancelled") show(h("p", { role: "status" }, "Cancelled."));
    else if (news.state === "failed") show(problem(news.text));
    else show(kind === "check" ? finding(news) : report(study));
  } catch (error) {
    show(problem(error));
  }
}

/** @param {{passed: boolean, text: string, save?: string}} result */
function finding({ passed, text, save }) {
  const open = telling(async () => {
    location.hash = `#/match/${(await call("load", { save })).match}`;
  });
  const verdict = passed ? "Nothing broke." : "The check found a fault.";
  const head = h("p", { class: passed ? "verdict" : "verdict problem", role: "status" }, verdict);
  return [
    head,
    save && button("Open the game that shows it", open),
    h("pre", { tabindex: 0 }, text),
  ];
}

/** @param {string} study */
function report(study) {
  const src = `reports/${study}`;
  const keep = telling(async () => download("report.html", await (await fetch(src)).text()));
  return [
    h(
      "div",
      { class: "row" },
      h("p", { role: "status" }, "The report is ready."),
      button("Download the report", keep),
    ),
    h("iframe", { src, title: "The report", sandbox: "" }),
  ];
}
