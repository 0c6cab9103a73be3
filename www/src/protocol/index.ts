// What the element and the worker say to each other. None of it is public.

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** The point of the board in the middle of the view, and CSS pixels a cell. */
export interface Camera extends Point {
  zoom: number;
}

/** In device pixels, of which `ratio` make a CSS pixel. */
export interface Size {
  width: number;
  height: number;
  ratio: number;
}

/** A row-major grid of 8×8 quads, with its corner at cell (x, y). A quad is 8 bytes, north row first; bit 0 is west. */
export interface Quads {
  x: number;
  y: number;
  columns: number;
  rows: number;
  /** A view on wasm memory, valid until the next engine call. */
  quads: Uint8Array;
}

export const OVERLAYS = ["regions", "nibbles", "tree", "neighbours", "changes", "tracks"] as const;
export type Overlay = (typeof OVERLAYS)[number];

export const ENGINES = ["auto", "simd", "hashlife", "quicklife", "nibble", "naive"] as const;

/** Okabe and Ito's orange and blue, which every kind of colour vision tells apart. For light boards, then dark. */
export const TONES = {
  warm: ["#e07b00", "#ffab3d"],
  cool: ["#1479c4", "#56b4e9"],
  quiet: ["#8b909b", "#6f7787"],
} as const;
export type Tone = keyof typeof TONES;

/** CSS colours. */
export interface Palette {
  background: string;
  cell: string;
  grid: string;
  accent: string;
  dark: boolean;
}

export interface Label extends Point {
  /** The zoom at which it has its full size. */
  zoom: number;
  text: string;
}

export interface Look {
  palette: Palette;
  grid: boolean;
  overlay: Overlay | null;
  labels: Label[];
  /** The cell under the pointer, finger or keyboard cursor. */
  probe: Point | null;
  showsCursor: boolean;
  /** The generation that `tracks` is asked about. */
  forecast: bigint;
}

export type Source =
  | { kind: "empty" }
  | { kind: "text"; data: string | Uint8Array; fileName?: string }
  | { kind: "named"; name: string }
  | { kind: "linked"; packed: string }
  | { kind: "soup"; width: number; height: number; density: number; seed: bigint };

export interface About {
  name: string;
  author: string;
  comments: string[];
}

export interface Loaded {
  rule: string;
  bounds: Rect | null;
  warnings: string[];
  /** Its viewer script: a command's name, then its values. */
  script: string[][];
}

export interface FrameRequest {
  /** Work towards this generation for about `millis`. */
  goal: bigint | null;
  millis: number;
  /** Whether to leave the picture out if the goal is not reached. */
  hurried: boolean;
  size: Size;
  /** What is left out is chosen to fit the pattern. */
  camera: Partial<Camera>;
  /** Keep the pattern in view: by moving, or by zooming too. */
  follow: { zooms: boolean; eases: boolean } | null;
  /** Move the camera by this much for each generation that passes. */
  drift: Point | null;
  look: Look;
}

export interface Counters {
  bytes: number;
  quadsStepped: number;
  quadsSkipped: number;
  quadsAwake: number;
  quadsAsleep: number;
  cacheHits: number;
  cacheMisses: number;
  nodes: number;
  collections: number;
}

export interface Inspection {
  title: string;
  verdict: string;
  rows: string[][];
  /** For rows of nibbles: the one under the probe. */
  column: number | null;
}

export interface Frame {
  picture: ImageBitmap;
  camera: Camera;
  generation: bigint;
  population: bigint;
  /** The starting point's generation, and the first that the board knows. */
  start: bigint;
  earliest: bigint;
  rule: string;
  working: string;
  counters: Counters;
  inspection: Inspection | null;
  /** Whether the overlay needs a closer view. */
  tooFar: boolean;
  /** What stopped it short of the goal. */
  failure: Failure | null;
}

export interface Identity {
  kind: "still life" | "oscillator" | "spaceship" | "dies" | "not periodic";
  /** These three are `null` unless the pattern is periodic. */
  period: number | null;
  dx: number | null;
  dy: number | null;
  /** Also `null` where the pattern is too large for a code. */
  apgcode: string | null;
  /** The generation at which no cell is left, if it dies. */
  diesAt: bigint | null;
  /** How many generations were looked at. */
  generations: number;
}

/** One slice of a race. */
export interface Lap {
  millis: number;
  generations: bigint;
  /** Present at the finish. Equal cells give equal fingerprints. */
  finish: { population: bigint; fingerprint: string; counters: Counters } | null;
}

/** What one board in the worker can be asked. */
export interface Calls {
  open(source: Source, rule: string | null, engine: string, memoryLimit: number): Loaded;
  close(): void;
  /** Marks the start of a stroke, a run or a load, for undo. */
  begin(): void;
  frame(request: FrameRequest): Frame | null;
  setRule(rule: string): void;
  setEngine(engine: string): void;
  /** With `alive` null, flips the first cell. Returns the state that it drew. */
  draw(from: Point, to: Point, alive: boolean | null): boolean;
  about(): About;
  toText(format: string): string;
  /** The starting point, as macrocell. */
  save(): string;
  toFragment(settings: string[][]): string;
  parseFragment(fragment: string): string[][];
  parseGeneration(text: string): bigint;
  startIdentifying(within: number | null): void;
  /** The answer; or how many generations it has looked at; or `null` if it must be started again. */
  identify(millis: number): Identity | number | null;
  lap(generations: bigint, millis: number): Lap;
}

/** An error, in the form that survives a message. */
export interface Failure {
  message: string;
  code: string;
  line?: number;
}

export type Request =
  | { id: number; board: number; method: string; parameters: unknown[] }
  | { wasm: WebAssembly.Module; lock: string; full: { worker: string; wasm: string } };

/** After `crashed`, the wasm instance is spoilt and every board in it is lost. */
export type Reply =
  | { id: number; value: unknown }
  | { id: number; failure: Failure }
  | { crashed: string; culprit?: number }
  | { started: true }
  | { locked: true };

/** Cuts a flat list into records. */
export function records<T>(flat: ArrayLike<T>, length: number): T[][] {
  const all = Array.from(flat);
  return Array.from({ length: all.length / length }, (_, i) => all.slice(i * length, (i + 1) * length));
}
