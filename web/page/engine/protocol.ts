// The calls that a worker answers. The Rust types of the same names, in `../../src`, define them.

/** A row and a column. */
export type At = [row: number, col: number];
export type Setting = [name: string, value: string];
export type Result = "win" | "loss" | "draw";

export interface Order {
  turn: number;
  row: number;
  col: number;
  kind: string;
}

export interface Draft {
  name: string;
  text: string;
  settings: Setting[];
  orders: Order[];
  seed: string;
}

export interface Look {
  glyph: string;
  colour: string;
  tint: string | null;
  isCreature: boolean;
  isWall: boolean;
}

export interface LegendItem {
  glyph: string;
  name: string;
  look: Look;
}

export interface Bundled {
  name: string;
  title: string;
  about: string;
  emblem: Look | null;
  text: string;
}

export interface Note {
  isFault: boolean;
  message: string;
  help: string[];
  span: [start: [line: number, col: number], end: [line: number, col: number]] | null;
}

export interface Reserve {
  kind: string;
  name: string;
  look: Look;
  most: number;
  turns: [first: number, last: number];
}

export interface Outline {
  title: string;
  about: string;
  story: string;
  size: At;
  settings: Setting[];
  orders: Order[];
  values: Setting[];
  /** For each side that there is, whether it has a script. */
  sides: boolean[];
  objectives: string[];
  brushes: LegendItem[];
  reserves: Reserve[];
}

export interface Checked {
  notes: Note[];
  rows: string[] | null;
  written: Setting[] | null;
  outline: Outline | null;
}

export interface Word {
  name: string;
  about: string;
  usage: string | null;
}

export type Place = { keyOf: string[] } | "trigger" | "expression";
export type Sight = "seen" | "remembered" | "unknown" | "scenery";

export interface Token {
  id: string;
  name: string;
  at: At;
  look: Look;
}

export interface Board {
  start: At;
  corner: At;
  whole: At;
  size: At;
  centre: At;
  looks: Look[];
  cells: [look: number, sight: Sight][];
  walls: [east: At[], south: At[]];
  tokens: Token[];
  legend: LegendItem[];
}

export type Beat =
  | { kind: "enter" | "death" | "exit"; id: string; at: At }
  | { kind: "move"; id: string; from: At; to: At }
  | { kind: "blow"; id: string; by: string | null; damage: number }
  | { kind: "heal"; id: string; gain: number };

export interface Line {
  step: number;
  turn: number;
  tone: "plain" | "speech" | "blow" | "death" | "debug" | "warning";
  text: string;
}

export interface Member extends Token {
  health: [now: number, full: number] | null;
  stats: string[];
  lastSeen: number | null;
}

export interface Item {
  name: string;
  label: string;
  key: string | null;
}

export interface Offer {
  name: string;
  base: string;
  direction: string | null;
  target: string | null;
  at: At | null;
}

export interface Asking {
  words: string | null;
  chooser: string | null;
  menu: Item[];
  offers: Offer[];
  directions: string[];
  cheatKey: string | null;
  cheats: Item[];
}

export interface Frame {
  step: number;
  steps: number;
  turn: number;
  board: Board;
  beats: Beat[];
  log: Line[];
  roster: Member[];
  tallies: string[];
  asking: Asking | null;
  passTo: string | null;
  ending: { result: Result; name: string; words: string; epilogue: string } | null;
  fault: string | null;
  isDebugging: boolean;
  hasSecrets: boolean;
}

export type Move =
  | "forward"
  | "back"
  | "toggleDebug"
  | "pass"
  | { goTo: number }
  | { choose: string }
  | { cheat: string }
  | { lookAt: At };

export interface Position {
  record: string;
  step: number;
  players: string[];
}

export interface Advised {
  heading: string;
  best: string | null;
  options: [action: string, figure: string][];
  isFinal: boolean;
  seesSecrets: boolean;
}

export interface Figure {
  value: number;
  text: string;
  interval: string;
}

export interface Summary {
  games: string;
  win: Figure;
  turns: Figure;
  reward: Figure | null;
  endings: { name: string; result: Result; share: Figure; run: number | null }[];
}

export interface Worth {
  win: Figure;
  gain: Figure | null;
}

export interface Question {
  draft: Draft;
  players: string[];
  objective: string;
  minimise: boolean;
}

/** Each kind of work that is shared out, and what its shards merge to. A report is HTML. */
export interface Works {
  odds: [{ draft: Draft }, Summary];
  onward: [{ from: Position }, Summary];
  plans: [{ draft: Draft; plans: Order[][] }, Worth[]];
  simulation: [{ question: Question }, string];
  survey: [{ question: Question; simulated: string[] }, string];
  sweep: [{ question: Question; vary: string[] }, string];
  sensitivity: [{ question: Question }, string];
}

export interface Opening {
  board: Board;
  squares: At[][];
}

type Nothing = Record<string, never>;
type Work = { kind: keyof Works };

/** Each call: its arguments, its reply, and any news that comes before that. */
export interface Calls {
  decode: [{ name: string }, string, never];
  check: [{ draft: Draft }, Checked, never];
  accepted: [{ draft: Draft; name: string; lists: [string[], string[]] }, [number, number], never];
  words: [{ place: Place }, Word[], never];
  redraw: [{ text: string; rows: string[] }, string | null, never];
  shard: [{ work: Work; runs: [number, number] }, string, never];
  merge: [{ work: Work; shards: string[] }, unknown, never];
  solve: [{ question: Question; within: number | null }, string, string];
  opening: [{ draft: Draft; centre: At | null }, Opening, never];
  plan: [
    { draft: Draft; count: number },
    { orders: Order[]; report: string } | null,
    { orders: Order[] | null; done: number; expected: number },
  ];
  savedRun: [{ draft: Draft; first: number }, number | null, never];
  hint: [{ from: Position }, Advised, never];
  readSave: [Nothing, { draft: Draft; run: number; players: string[] }, never];
  start: [{ draft: Draft; run: number; players: string[] }, Frame, never];
  resume: [Nothing, Frame, never];
  play: [{ step: Move }, Frame, never];
  point: [{ at: At }, { step: string | null; words: string }, never];
  record: [Nothing, string, never];
}

/** What `bridge.rs` exports. */
export interface Engine {
  memory: WebAssembly.Memory;
  inbox(length: number): number;
  answer(jsonLength: number): void;
}

export type ToWorker = WebAssembly.Module | { json: string; file?: Uint8Array };

export type FromWorker =
  | { news: unknown }
  | { reply: unknown }
  | { problem: { message: string; run: number | null } }
  | { panic: string }
  | { trap: string };
