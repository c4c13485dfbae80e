// Rolling dice with their odds, and rolling on a file's tables.

import { call } from "./api.js";
import { button, filePicker, fill, h, loading, problem, whenSettled } from "./dom.js";

const EXAMPLES = ["1d20+5", "2d6", "4d6kh3", "2d20kh1", "3d6!", "1d100"];
const ROLLS_KEPT = 8;

/** @param {HTMLElement} main */
export async function dice(main) {
  fill(
    main,
    h("h1", {}, "Dice and tables"),
    h("div", { class: "columns even" }, diceCard(), tablesCard()),
  );
}

function diceCard() {
  const text = h("input", {
    value: "4d6kh3",
    class: "code",
    "aria-label": "Dice",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const dialects = ["avrae", "roll20", "foundry"].map((name) => h("option", {}, name));
  const dialect = h(
    "select",
    { "aria-label": "Dialect" },
    h("option", { value: "" }, "any dialect"),
    dialects,
  );
  const [rolls, chart] = [h("ol", { class: "rolls", "aria-live": "polite" }), h("div")];
  const params = () => ({ dice: text.value, dialect: dialect.value || null });
  const fail = (/** @type {unknown} */ error) =>
    fill(chart, h("div", { class: "code" }, problem(error))); // It has a ^ under the fault.
  const reckon = whenSettled(
    () => call("odds", params()),
    (odds) => fill(chart, oddsChart(odds)),
    fail,
  );
  const roll = (/** @type {Event | undefined} */ event) => {
    event?.preventDefault();
    call("roll", params()).then(({ total, text }) => keep(rolls, `${total}`, text), fail);
  };
  const example = (/** @type {string} */ dice) =>
    button(dice, () => {
      text.value = dice;
      reckon(0);
      roll(undefined);
    });
  const form = h(
    "form",
    { class: "link", onsubmit: roll, oninput: () => reckon() },
    text,
    dialect,
    h("button", { class: "primary" }, "Roll"),
  );
  reckon(0);
  const examples = h("div", { class: "chips" }, EXAMPLES.map(example));
  return h("section", { class: "card stack" }, h("h2", {}, "Dice"), form, examples, rolls, chart);
}

/** @param {HTMLElement} list @param {string} result @param {string} detail */
function keep(list, result, detail) {
  list.prepend(h("li", {}, h("b", {}, result), h("span", { class: "note" }, detail)));
  list.children[ROLLS_KEPT]?.remove();
}

/** @param {{bars: {totals: string, chance: number}[], mean: number | string, depth: number | null}} odds */
function oddsChart({ bars, mean, depth }) {
  const tallest = Math.max(...bars.map((bar) => bar.chance));
  const percent = (/** @type {number} */ chance) =>
    chance < 0.00005 ? "<0.01%" : `${(100 * chance).toFixed(2)}%`;
  let left = 1;
  const rows = bars.map(({ totals, chance }) => {
    const bar = h("span");
    bar.style.width = `${(100 * chance) / tallest}%`;
    const cells = [percent(chance), percent(left), bar].map((cell) => h("td", {}, cell));
    left -= chance;
    return h("tr", {}, h("th", { scope: "row" }, totals), cells);
  });
  const head = h(
    "tr",
    {},
    ["Total", "Chance", "At least"].map((name) => h("th", { scope: "col" }, name)),
    h("td"),
  );
  const average = typeof mean === "number" ? Number(mean.toPrecision(6)) : mean;
  const caption = h(
    "caption",
    {},
    `The mean is ${average}.`,
    depth !== null && ` A die explodes at most ${depth} times here.`,
  );
  return h("table", { class: "odds" }, caption, h("thead", {}, head), h("tbody", {}, rows));
}

function tablesCard() {
  const found = h("div", { class: "stack" });
  const read = (/** @type {() => Promise<Params>} */ source) =>
    loading(found, "Reading…", async () => {
      const params = await source();
      const { tables, problems } = await call("table", { ...params, count: 0 });
      return [
        problems.slice(0, 8).map(problem),
        tables.map((/** @type {Data} */ each) => tableRow(each, params)),
      ];
    });
  const open = (/** @type {File} */ file) =>
    read(async () => ({ base64: await inBase64(file), filename: file.name }));
  const ondrop = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.files[0]) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  };
  const pasted = h("textarea", {
    class: "code",
    rows: 4,
    "aria-label": "A table as text",
    placeholder: "Weather (d4)\n1-2 Sun\n3 Rain\n4 Fog",
  });
  const zone = h(
    "div",
    { class: "drop" },
    h("p", {}, "Drop a file here: Markdown, CSV, .xlsx, a list, HTML, Foundry or Datasworn."),
    filePicker("Choose a file…", open),
  );
  const take = button("Read this text", () => read(async () => ({ text: pasted.value })));
  const listeners = { ondrop, ondragover: (/** @type {Event} */ event) => event.preventDefault() };
  return h(
    "section",
    { class: "card stack", ...listeners },
    h("h2", {}, "Tables"),
    zone,
    pasted,
    h("div", {}, take),
    found,
  );
}

/** @param {{name: string, dice: string}} table @param {Params} params */
function tableRow({ name, dice }, params) {
  const results = h("ol", { class: "rolls", "aria-live": "polite" });
  const roll = () =>
    call("table", { ...params, name }).then(
      ({
        tables: [
          {
            results: [first],
          },
        ],
      }) => keep(results, first.text, `row ${first.range}`),
      (error) => fill(results, h("li", {}, problem(error))),
    );
  const head = h(
    "div",
    { class: "row" },
    h("h3", {}, name),
    button(`Roll ${dice}`, roll, { "aria-label": `Roll on ${name}` }),
  );
  return h("div", { class: "text-table" }, head, results);
}

/** @param {File} file @returns {Promise<string>} */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    if (file.size > 14_000_000) throw new Error("That file is too large: the limit is 14 MB.");
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("That file cannot be read."));
    reader.readAsDataURL(file);
  });
}
