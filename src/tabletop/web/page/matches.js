// What several screens say of a match, or do with it.

import { call } from "./api.js";
import { download, telling } from "./dom.js";

/** @type {Record<string, string>} */
const ENDINGS = { win: "Won", loss: "Lost", draw: "A draw", escaped: "Escaped", done: "Over" };

/** @param {{outcome: Outcome | null, seats: string[]}} match */
export function outcomeInWords({ outcome, seats }) {
  if (!outcome) return "";
  const { winners, name } = outcome;
  const isShared = winners.length === 0 || winners.length === seats.length;
  return isShared ? ENDINGS[name] : `Won by ${winners.join(", ")}`;
}

export const downloadSave = telling(async (/** @type {Summary} */ { match, game }) => {
  download(`${game}-save.json`, (await call("save", { match })).save);
});
