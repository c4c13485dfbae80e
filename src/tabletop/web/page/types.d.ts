// The parts of the protocol that the page reads. `tabletop rpc --schema` has the whole.

type Child = Node | string | number | false | null | undefined | Child[];
// biome-ignore lint/suspicious/noExplicitAny: setups, rules and schemas have any shape.
type Data = any;
type Params = Record<string, unknown>;

interface GameInfo {
  name: string;
  title: string;
  summary: string;
  bots: string[];
  default_bot: string;
  variants: string[];
}
interface Outcome {
  name: string;
  detail: string;
  winners: string[];
  scores: Record<string, number> | null;
}
interface Summary {
  match: string;
  game: string;
  title: string;
  variants: string[];
  seats: string[];
  bots: Record<string, string>;
  decision: number;
  actor: string | null;
  outcome: Outcome | null;
  revision: number;
}
interface About extends Summary {
  has_secrets: boolean;
  /** A guest's own. */
  seat: string | null;
  links: Record<string, string>;
  address: string | null;
}
interface Action {
  text: string;
  hint: string;
  concerns: string | null;
}
interface GameEvent {
  kind: string;
  text: string;
  faces?: number[];
  sides?: number;
  purpose?: string;
  who?: string;
}
interface Step {
  decision: number;
  actor: string | null;
  action: string | null;
  events: GameEvent[];
}
interface Sheet {
  kind: "sheet";
  id: string;
  title: string;
  subtitle: string;
  side: string;
  colour: string;
  art?: string;
  is_active: boolean;
  is_out: boolean;
  gauges: { name: string; value: number; maximum: number }[];
  stats: { name: string; value: string }[];
  tags: string[];
  lists: { name: string; items: string[] }[];
  notes: string[];
}
interface Board {
  kind: "board";
  title: string;
  svg: string;
  tiles: { id: string; name: string }[];
  tokens: { id: string; name: string; tile: string }[];
}
interface Clock {
  seconds: number;
  timeout: string;
}
interface Seen {
  seat: string | null;
  seats: string[];
  decision: number;
  actor: string | null;
  prompt: { text: string; default: string | null; clock: Clock | null };
  outcome: Outcome | null;
  panels: (Sheet | Board)[];
  picture?: string;
  actions: Action[];
  out_of_reach: { text: string; reason: string }[];
  answers: { topic: string; actions: (string | null)[] }[];
}
interface Term {
  section: string;
  id: string;
  name: string;
  text: string;
}
interface Field {
  path: string;
  keys: string[];
  value: Data;
  meaning: string;
  choices: Data[] | null;
  bounds: [number, number] | null;
  /** The page's own: the kind of control, which a mistake must not change. */
  type?: string;
}
interface Rules {
  fields: Field[];
  changes: { path: string; keys: string[]; was: Data; is: Data }[];
  variant: Data;
  toml: string;
}
interface Need {
  count: number;
  sides: number;
  who: string;
  cards: Record<string, number> | null;
  to: string[] | null;
}
