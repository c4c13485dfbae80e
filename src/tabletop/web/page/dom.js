// Making elements. Text only ever becomes a text node, so it can never be markup.

/**
 * A property that begins with `on` is a listener; any other is an attribute.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {Data} */ (value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  const flat = /** @type {Data[]} */ (children).flat(9);
  element.replaceChildren(...flat.filter((each) => each !== false && each != null && each !== ""));
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Record<string, unknown>} [more] */
export function button(label, onclick, more = {}) {
  return h("button", { type: "button", onclick, ...more }, label);
}

/** A button that opens the file picker. @param {string} label @param {(file: File) => unknown} take */
export function filePicker(label, take) {
  const input = h("input", { type: "file", hidden: true, "aria-label": label });
  input.addEventListener("change", () => {
    if (input.files?.[0]) take(input.files[0]);
    input.value = "";
  });
  return [button(label, () => input.click()), input];
}

/** A file's text, in whatever encoding an editor saved it. @param {File} file */
export async function textOf(file) {
  if (file.size > 10_000_000) throw new Error("That file is too large: the limit is 10 MB.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A game's drawing, less anything that could run or lead away. @param {string} markup */
export function drawing(markup) {
  const root = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  if (!(root instanceof SVGSVGElement)) return h("p", { class: "note" }, "The picture is broken.");
  for (const each of root.querySelectorAll("script, foreignObject, a, style, title")) each.remove();
  return document.adoptNode(root);
}

/** @param {string} svg @param {string} alt */
export function picture(svg, alt) {
  return h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
}

/** @param {string} text */
export function waiting(text) {
  return h("p", { class: "waiting", role: "status" }, text);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function problem(error) {
  return h("p", { class: "problem", role: "alert" }, messageOf(error));
}

/** @param {unknown} error */
export function toast(error) {
  const note = h(
    "p",
    { class: "toast", role: "alert", onclick: () => note.remove() },
    messageOf(error),
  );
  document.querySelector(".toast")?.remove();
  // An open dialog hides all else from a screen reader, and dims it for the rest.
  (document.querySelector("dialog[open]") ?? document.getElementById("toasts"))?.append(note);
  setTimeout(() => note.remove(), 9000);
}

/**
 * The function, with any failure shown to the player.
 * @template {unknown[]} A @param {(...given: A) => Promise<unknown>} work
 */
export function telling(work) {
  return (/** @type {A} */ ...given) => work(...given).catch(toast);
}

/** @param {string} title @param {...Child} children */
export function dialog(title, ...children) {
  const close = button("×", () => box.close(), { class: "quiet", "aria-label": "Close" });
  const head = h("header", {}, h("h2", {}, title), close);
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() }, head, children);
  document.body.append(box);
  box.showModal();
  return box;
}

/** Shows a wait in the place, and then the result or the error. @param {Element} place @param {string} text @param {() => Promise<Child>} work */
export async function loading(place, text, work) {
  fill(place, waiting(text));
  fill(place, await work().catch(problem));
}

/**
 * Runs `ask` once typing pauses, and passes on only the answer to the latest question.
 * @template T
 * @param {() => Promise<T>} ask @param {(result: T) => void} take @param {(error: Data) => void} fail
 */
export function whenSettled(ask, take, fail) {
  let latest = 0;
  return (pause = 250) => {
    const ticket = ++latest;
    const run = () =>
      ask().then(
        (result) => ticket === latest && take(result),
        (error) => ticket === latest && fail(error),
      );
    setTimeout(() => ticket === latest && run(), pause);
  };
}

/** `max_hp` as "Max HP". @param {string} id */
export function inWords(id) {
  const text = id
    .replaceAll("_", " ")
    .replace(/\b([a-z]p|a[cv]|hd|atk|def)\b/g, (short) =>
      short === "up" ? short : short.toUpperCase(),
    );
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
