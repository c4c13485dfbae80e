// Reading the JSON Schema of a setup.

export class Schemas {
  /** @param {Data} root */
  constructor(root) {
    this.root = root;
  }

  /** With its references followed. @param {Data} schema @returns {Data} */
  whole(schema) {
    const { $ref, allOf, anyOf, ...own } = schema;
    if ($ref) return this.whole(this.root.definitions[$ref.split("/").at(-1)]);
    const only = allOf?.[0] ?? (anyOf?.length === 1 ? anyOf[0] : null);
    return only ? { ...this.whole(only), ...own } : schema;
  }

  /** The kinds that a value may be of. @param {Data} schema @returns {Data[]} */
  options(schema) {
    const { anyOf, type, ...rest } = this.whole(schema);
    if (anyOf) return anyOf.flatMap((/** @type {Data} */ each) => this.options(each));
    if (Array.isArray(type))
      return type.map((each) => (each === "null" ? { type: each } : { ...rest, type: each }));
    return [{ ...rest, type }];
  }

  /** The least value that fits. @param {Data} schema @returns {Data} */
  blank(schema) {
    const [first] = this.options(schema);
    const usual = this.whole(schema).default ?? first.enum?.[0];
    if (usual !== undefined) return structuredClone(usual);
    if (first.type === "object") {
      const keys = first.required ?? [];
      return Object.fromEntries(
        keys.map((/** @type {string} */ key) => [key, this.blank(first.properties[key])]),
      );
    }
    if (first.type === "array")
      return Array.isArray(first.items) ? first.items.map(this.blank, this) : [];
    const number = Math.max(first.minimum ?? 0, Math.min(1, first.maximum ?? 1));
    /** @type {Data} */
    const plain = { string: "", integer: number, number, boolean: false };
    return plain[first.type] ?? null;
  }
}

/** @param {Data} option @param {Data} value */
export function fits(option, value) {
  if (option.enum) return option.enum.includes(value);
  if (value === null) return option.type === "null";
  if (Array.isArray(value)) return option.type === "array";
  const tags = option.properties?.kind?.enum;
  if (tags?.length === 1 && value.kind !== undefined && !tags.includes(value.kind)) return false;
  return typeof value === (option.type === "integer" ? "number" : option.type);
}

/** @param {Data} option @returns {string} */
export function kindOf(option) {
  /** @type {Data} */
  const words = {
    null: "none",
    string: "text",
    integer: "a number",
    array: "a list",
    object: "your own",
  };
  return (
    option.properties?.kind?.enum?.[0] ??
    (option.enum ? "by name" : (words[option.type] ?? option.type))
  );
}

/** Whether its keys are entries, which come and go, and not a record's fields. @param {Data} schema */
export function isMap({ properties = {}, required }) {
  const kinds = new Set(Object.values(properties).map((each) => JSON.stringify(each)));
  return (
    !required && kinds.size <= 1 && !Object.values(properties).some((each) => "default" in each)
  );
}
