// Work in the making, which this browser keeps for each game: a house rule and a setup.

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

/** The setup last edited for a game, which this tab keeps. @param {string} game @returns {Data} */
export function setupOf(game) {
  return JSON.parse(sessionStorage.getItem(`setup:${game}`) ?? "null");
}

/** @param {string} game @param {Data} setup */
export function keepSetup(game, setup) {
  sessionStorage.setItem(`setup:${game}`, JSON.stringify(setup));
}
