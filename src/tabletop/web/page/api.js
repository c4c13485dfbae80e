// The one way to the library. All else on the page knows only the protocol's calls.

export class Refusal extends Error {
  /** @param {string} message @param {Data} data */
  constructor(message, data) {
    super(message);
    this.data = data;
  }
}

/** @type {string | null} */
let seatToken = null;

/** From now on, calls are that seat's, or with null the owner's. @param {string | null} token */
export function actAs(token) {
  seatToken = token;
}

/** @param {string} token */
export function keepOwnerToken(token) {
  localStorage.setItem("owner", token);
}

/** @param {string} method @param {Params} [params] @param {AbortSignal} [signal] @returns {Promise<Data>} */
export async function call(method, params = {}, signal = undefined) {
  const token = seatToken ?? localStorage.getItem("owner");
  /** @type {Record<string, string>} */
  const headers = { "content-type": "application/json" };
  if (token !== null) headers.authorization = `Bearer ${token}`;
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  let reply;
  try {
    reply = await (await fetch("rpc", { method: "POST", headers, body, signal })).json();
  } catch {
    throw new Refusal("The server does not answer.", { kind: "offline" });
  }
  if (reply.error?.data.kind === "forbidden" && token !== null && seatToken === null) {
    localStorage.removeItem("owner"); // It was another store's, and this one may need none.
    return call(method, params, signal);
  }
  if (reply.error) throw new Refusal(reply.error.message, reply.error.data);
  return reply.result;
}

/** @param {unknown} error @param {string} kind @returns {error is Refusal} */
export function isRefusal(error, kind) {
  return error instanceof Refusal && error.data.kind === kind;
}

/** @returns {Promise<GameInfo[]>} */
export async function games() {
  return (await call("games")).games;
}

/** @param {string} name */
export async function gameNamed(name) {
  const found = (await games()).find((game) => game.name === name);
  if (!found) throw new Error(`There is no game called “${name}” here.`);
  return found;
}
