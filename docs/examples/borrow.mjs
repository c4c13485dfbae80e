// Borrows a MIRU fight for a hero and an enemy of our own: node borrow.mjs [COMMAND ...]
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** Starts `tabletop rpc`. Replies come in the order of the calls. */
function connect([program, ...words]) {
  const child = spawn(program, [...words, "rpc"], { stdio: ["pipe", "pipe", "inherit"] });
  const waiting = [];
  const fail = (error) => {
    for (const { reject } of waiting.splice(0)) reject(error);
  };
  child.on("error", fail);
  child.stdin.on("error", fail);
  child.on("close", () => fail(new Error("tabletop has stopped.")));
  createInterface({ input: child.stdout }).on("line", (line) => {
    const { result, error } = JSON.parse(line);
    const { resolve, reject } = waiting.shift();
    if (error) reject(Object.assign(new Error(error.message), error));
    else resolve(result);
  });
  let id = 0;
  const call = (method, params) =>
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`);
    });
  return { call, close: () => child.stdin.end() };
}

const crypt = {
  name: "crypt",
  rules: { items: { spade: { name: "Spade", weapon: "melee", atk: 4 } } },
};
const hero = {
  name: "Wren",
  hp: { value: 20, maximum: 20 },
  ep: { value: 8, maximum: 8 },
  bag: { spade: 1 },
};
const enemy = { name: "Ghoul", hp: 12, defence: 1, esc: 3, attack: { "1-2": 0, "3-6": 4 } };

const command = process.argv.length > 2 ? process.argv.slice(2) : ["tabletop"];
const { call, close } = connect(command);
try {
  const setup = { hero, enemy };
  let { match, seen } = await call("begin", { game: "miru.fight", variants: [crypt], setup });
  while (!seen.outcome) {
    // A real game would show `seen.actions` here, and wait for a click.
    const { action } = await call("ask", { match });
    ({ seen } = await call("play", { match, action, at: seen.decision }));
    for (const event of seen.events) console.log(`${event.kind.padEnd(10)} ${event.text}`);
  }
  const sheet = seen.panels.find((panel) => panel.title === hero.name);
  const hp = sheet.gauges.find((gauge) => gauge.name === "HP");
  console.log(`${seen.outcome.name}: ${hero.name} has ${hp.value} HP left.`);
  await call("close", { match });
} finally {
  close();
}
