// Putting each of the library's `path: fault` lines beside its field.

import { Refusal } from "./api.js";
import { fill, h, messageOf } from "./dom.js";

/** @param {unknown} error @returns {string[]} */
export function problemsOf(error) {
  return (error instanceof Refusal && error.data.problems) || [messageOf(error)];
}

/**
 * A field has its path as `data-path`. Gives the lines that belong to none.
 * @param {Element} form @param {string[]} problems
 */
export function markProblems(form, problems) {
  for (const old of form.querySelectorAll(".field-problem")) old.remove();
  for (const old of form.querySelectorAll("[aria-invalid]")) {
    old.removeAttribute("aria-invalid");
    old.removeAttribute("aria-describedby");
  }
  const fields = [...form.querySelectorAll("[data-path]")];
  return problems.filter((whole, place) => {
    const line = whole.replace(/^rules\./, "");
    const field = fields.findLast((each) => isAbout(line, each.getAttribute("data-path") ?? ""));
    if (!field) return true;
    const id = `problem-${place}`;
    const rest = line.slice(field.getAttribute("data-path")?.length).replace(/^(: |\.)/, "");
    field.append(h("p", { class: "problem field-problem", id }, rest));
    const input = field.querySelector(":scope > label > :is(input, select, textarea)");
    input?.setAttribute("aria-invalid", "true");
    input?.setAttribute("aria-describedby", id);
    for (
      let box = field.closest("details");
      box;
      box = box.parentElement?.closest("details") ?? null
    ) {
      box.open = true;
    }
    return false;
  });
}

/** @param {string} line @param {string} path */
function isAbout(line, path) {
  return path !== "" && line.startsWith(path) && ":.[".includes(line.charAt(path.length));
}

/** @param {Element} place @param {string[]} problems */
export function listProblems(place, problems) {
  fill(
    place,
    problems.slice(0, 8).map((line) => h("p", { class: "problem" }, line)),
  );
}
