// What the page and the engine say to each other.

export type Player = "Left" | "Right";
export const PLAYERS: Player[] = ["Left", "Right"];
export const opponent = (player: Player): Player => (player === "Left" ? "Right" : "Left");

/** From one UTF-16 code unit up to another. */
export type Place = [number, number];
export type Point = [number, number];

export interface Cell {
  text: string;
  math: string | null;
}

/** A line of an explanation. */
export interface Line {
  indent: number;
  is_item: boolean;
  parts: Cell[];
}

export interface View extends Cell {
  svg: string | null;
  table: {
    lines: Cell[][];
    has_header: boolean;
    has_labels: boolean;
    numeric_columns: boolean[];
  } | null;
  explanation: Line[] | null;
  is_game: boolean;
}

export interface Call {
  function: string;
  arguments: string[] | null;
}

/** Lines and columns count characters, from 1. */
export interface Fault {
  calls: Call[];
  omitted_calls: number;
  kind: string;
  message: string;
  notes: string[];
  help: string | null;
  place: {
    file: string;
    line: number;
    column: number;
    end_line: number;
    end_column: number;
  } | null;
}

export type Event =
  | { statement: Place }
  | { line: string }
  | { picture: string }
  | { result: number; view: View }
  | { warnings: Fault[] }
  | { file: string; text: string; append: boolean }
  | { panic: string };

export type Edge = [from: string, to: string, colour: string];

export interface Graph {
  kind: "graph";
  names: string[];
  /** Whether Left may use each vertex, and whether Right may. */
  access: [boolean, boolean][];
  edges: [number, number][];
  edgeLabels: string[];
  isDirected: boolean;
  places: Point[];
}

export type Board =
  | { kind: "grid"; width: number; cells: string }
  | Graph
  | { kind: "drawing"; edges: Edge[] }
  | { kind: "heaps"; heaps: number[] }
  | { kind: "text"; text: string };

/** One game of a sum. */
export interface Part {
  text: string;
  board: Board | null;
  notes: string[];
}

export interface Position {
  /** Whether a player who cannot move wins. */
  isMisere: boolean;
  id: number;
  parts: Part[];
}

export interface Move {
  id: number;
  part: number;
  /** What follows "moves". */
  words: string;
  option: Part;
}

export interface Menu {
  moves: Move[];
  hasMore: boolean;
  /** The index that a move in a series chooses. */
  index: number | null;
}

export type Winner = Player | "draw" | null;

export interface Verdict {
  value: string | null;
  dominatedBy?: string | null;
  reversesThrough?: string | null;
}

export interface NamedGame {
  name: string;
  about: string;
  kind: "Grid" | "Strip" | "Graph" | "Drawing" | "Edges" | "Heaps";
  /** What a cell or a vertex may hold. */
  letters: string;
  /** The code of the arguments that make a first position. */
  first: string;
}

type Turn = { position: number; player: Player };
type Cursor = { text: string; at: number };

/** Each request, with its answer. */
export interface Requests {
  run: [{ program: string; mode: "rich" | "plain" }, null];
  prepare: [{ program: string }, null];
  export: [{ result: number; format: string }, string];
  evaluate: [{ code: string; names: [string, string][]; asJson: boolean }, unknown];
  start: [{ code: string; misere?: boolean }, Position];
  make: [{ move: number }, Position];
  moves: [Turn & { index: number; count: number }, Menu];
  advice: [Turn, { prospects: string; doubt: string | null; move: Move | null }];
  winner: [Turn, Winner];
  winners: [{ moves: number[]; player: Player }, Winner[]];
  judge: [Turn & { moves: number[] }, Verdict[]];
  library: [object, NamedGame[]];
  survey: [
    { text: string },
    { colours: [Place, string][]; faults: { place: Place; message: string }[] },
  ];
  complete: [Cursor, { from: number; options: { label: string; text: string; detail: string }[] }];
  hover: [Cursor, { place: Place; help: string } | null];
}

export type Reply =
  { event: Event } | { answer: unknown } | { faults: Fault[] } | { crash: string };
