// A form for any setup, made from its schema. It edits the setup in place.

import { button, fill, h, inWords } from "./dom.js";
import { control, field } from "./inputs.js";
import { fits, isMap, kindOf, Schemas } from "./schemas.js";

/** @typedef {{holder: Data, key: string | number, name: string, path: string, depth: number}} Place */
/** @typedef {(change: () => unknown, focus?: string) => void} Reshape */

const FEW = 5;

export class SchemaForm {
  element = h("div", { class: "schema-form" });
  /** @type {Set<string>} The paths of parts that the player has asked for, which then show. */
  #wanted = new Set();

  /** @param {Data} schema @param {Data} setup @param {() => void} onChange */
  constructor(schema, setup, onChange) {
    this.schemas = new Schemas(schema);
    this.onChange = onChange;
    const draw = () =>
      fill(this.element, this.#members(schema, setup, "", -1, this.#reshaper(draw, this.element)));
    draw();
  }

  /** Makes a change of shape, and draws that part again. @param {() => void} draw @param {HTMLElement} part @returns {Reshape} */
  #reshaper(draw, part) {
    return (change, path = "") => {
      change();
      this.#wanted.add(path);
      draw();
      part.querySelector(":scope > details")?.setAttribute("open", "");
      const changed = part.querySelector(`[data-path="${CSS.escape(path)}"]`) ?? part;
      const first = changed.querySelector("input, textarea, select, summary");
      if (first instanceof HTMLElement) first.focus();
      this.onChange();
    };
  }

  /** @param {Data} schema @param {Place} place @param {Child} remove */
  #value(schema, place, remove) {
    const part = h("div");
    const options = this.schemas.options(schema);
    const { holder, key, name, path, depth } = place;
    const isExplained = depth < 2 && !(typeof key === "number" && key > 0);
    const meaning = isExplained ? this.schemas.whole(schema).description?.split("\n\n")[0] : "";
    const set = (/** @type {Data} */ value) => {
      holder[key] = value;
      this.onChange();
    };
    /** @type {Map<Data, Data>} What was entered under each kind, for a change of mind. */
    const entered = new Map();
    const draw = () => {
      const option = options.find((each) => fits(each, holder[key])) ?? options[0];
      const reshape = this.#reshaper(draw, part);
      const kinds = options.map((each) => h("option", { selected: each === option }, kindOf(each)));
      const onchange = () => {
        const next = options[pick.selectedIndex];
        entered.set(option, holder[key]);
        reshape(() => set(entered.get(next) ?? this.schemas.blank(next)), path);
      };
      const pick = h("select", { class: "kind", "aria-label": `Kind of ${path}`, onchange }, kinds);
      const tools = h("span", { class: "tools" }, options.length > 1 && pick, remove);
      if (["object", "array"].includes(option.type) && fits(option, holder[key])) {
        fill(part, this.#group(option, place, meaning, reshape, tools));
        return;
      }
      const about = {
        choices: option.enum,
        type: option.type,
        bounds: [option.minimum, option.maximum],
      };
      const input = option.type === "null" ? h("span") : control(holder[key], set, about);
      fill(part, field(name, path, input, meaning, tools));
    };
    draw();
    return part;
  }

  /** @param {Data} option @param {Place} place @param {string | undefined} meaning @param {Reshape} reshape @param {Child} tools */
  #group(option, { holder, key, name, path, depth }, meaning, reshape, tools) {
    const value = holder[key];
    const inner = Array.isArray(value)
      ? this.#items(option, value, path, depth, reshape)
      : this.#members(option, value, path, depth, reshape);
    const size = Object.values(value).filter((each) => !isEmpty(each)).length;
    const gist = h("span", { class: "note" });
    const oninput = () => {
      const text = Array.isArray(value) ? size : value.name;
      fill(gist, typeof text !== "object" && text);
    };
    oninput();
    const summary = h("summary", {}, name, gist);
    const note = meaning && h("p", { class: "note" }, meaning.replaceAll("`", ""));
    const open = this.#wanted.has(path) || depth === 0 || (depth === 1 && size <= FEW);
    return h("details", { "data-path": path, open, oninput }, summary, tools, note, inner);
  }

  /** @param {Data} schema @param {Data[]} list @param {string} path @param {number} depth @param {Reshape} reshape */
  #items(schema, list, path, depth, reshape) {
    const isFixed = Array.isArray(schema.items);
    const items = list.map((_, key) => {
      const place = {
        holder: list,
        key,
        name: `${key + 1}`,
        path: `${path}[${key + 1}]`,
        depth: depth + 1,
      };
      const remove = !isFixed && remover(place.path, () => reshape(() => list.splice(key, 1)));
      return this.#value(isFixed ? schema.items[key] : schema.items, place, remove);
    });
    const another = () =>
      list.length ? renamed(list.at(-1), list.length + 1) : this.schemas.blank(schema.items);
    const add = () => reshape(() => list.push(another()), `${path}[${list.length + 1}]`);
    return [
      items,
      !isFixed && button("Add one", add, { class: "add", "aria-label": `Add one to ${path}` }),
    ];
  }

  /** What is left out or empty waits in a menu. @param {Data} schema @param {Data} record @param {string} path @param {number} depth @param {Reshape} reshape */
  #members(schema, record, path, depth, reshape) {
    const known = schema.properties ?? {};
    const others = Object.values(schema.patternProperties ?? {})[0] || schema.additionalProperties;
    const schemaOf = (/** @type {string} */ key) =>
      Object.hasOwn(known, key) ? known[key] : others || {};
    const pathOf = (/** @type {string} */ key) => (path ? `${path}.${key}` : key);
    const isTag = (/** @type {string} */ key) => key === "kind" && known.kind?.enum?.length === 1;
    const shows = (/** @type {string} */ key) =>
      Object.hasOwn(record, key) &&
      (!isEmpty(record[key]) || this.#wanted.has(pathOf(key)) || !!schema.required?.includes(key));
    const keys = [...new Set([...Object.keys(record), ...Object.keys(known)])].filter(
      (key) => !isTag(key),
    );
    const members = keys.filter(shows).map((key) => {
      const place = {
        holder: record,
        key,
        name: inWords(key),
        path: pathOf(key),
        depth: depth + 1,
      };
      const remove =
        !!path && isMap(schema) && remover(place.path, () => reshape(() => delete record[key]));
      return this.#value(schemaOf(key), place, remove);
    });
    const add = (/** @type {string} */ key) => {
      const old = Object.hasOwn(record, key) ? record[key] : null;
      const put = () => Reflect.set(record, key, old ?? this.schemas.blank(schemaOf(key)));
      if (key) reshape(put, pathOf(key));
    };
    const absent = keys.filter((key) => !shows(key));
    const label = { class: "add", "aria-label": `Add to ${path || "the setup"}` };
    const some = absent.slice(0, 2).map(inWords).join(", ").toLowerCase();
    const choices = absent.map((key) => h("option", { value: key }, inWords(key)));
    const pick = h(
      "select",
      { ...label, onchange: () => add(pick.value) },
      h("option", { value: "" }, `Add ${some}…`),
      choices,
    );
    const typed = h("input", {
      ...label,
      placeholder: "Add by name…",
      onchange: () => add(typed.value.trim()),
    });
    return [members, absent.length > 0 && pick, others && typed];
  }
}

/** @param {Data} value */
function isEmpty(value) {
  return (
    value === null || value === "" || (typeof value === "object" && !Object.keys(value).length)
  );
}

/** A copy, which must not share a name with the original. @param {Data} value @param {number} number */
function renamed(value, number) {
  if (typeof value?.name !== "string") return structuredClone(value);
  return { ...structuredClone(value), name: `${value.name.replace(/ \d+$/, "")} ${number}` };
}

/** @param {string} path @param {() => void} remove */
function remover(path, remove) {
  return button("×", remove, { class: "quiet", "aria-label": `Remove ${path}` });
}
