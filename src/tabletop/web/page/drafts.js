// The workshop's house rule for each game, which this browser keeps.

/** A variant as a call takes it: its data, or its `text`. @param {string} game @returns {Data} */
export function draftOf(game) {
  try {
    return JSON.parse(localStorage.getItem(`draft:${game}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} game @param {Data} draft */
export function keepDraft(game, draft) {
  if (draft) localStorage.setItem(`draft:${game}`, JSON.stringify(draft));
  else localStorage.removeItem(`draft:${game}`);
}
