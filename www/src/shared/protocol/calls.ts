// What the controller and the worker say to each other. None of it is public.

import type * as Wasm from "../../generated/types";
import type { Quads } from "../engine/wasm";
import type { Failure } from "./errors";
import type { Explanation } from "./substeps";
import type { Camera, Palette, Shot } from "./view";

/** Numbers the things that a person does. Calls with one number are one undo step. */
export type Gesture = number;

/** `ruleFiles` are those that its rule may name. */
export type Source = { ruleFiles?: string[] } & (
  | { kind: "empty" }
  | { kind: "text"; data: string | Uint8Array; fileName?: string /** Among `patternsIn`. */; chosen?: number }
  | { kind: "named"; name: string }
  | { kind: "linked"; packed: string }
  | { kind: "stored"; texts: string[] }
  | { kind: "soup"; recipe: Wasm.Recipe; seed: bigint; amidBlocks?: number }
);

export interface OpenRequest {
  id: string;
  source: Source;
  /** Replaces the pattern's own. */
  rule: string | null;
  engine: string;
  /** Whether `auto` may stand in for an engine that cannot run it. */
  isEngineOptional: boolean;
  /** Whether it is to run beside a reference. If the build for that cannot be had, it is not opened. */
  isChecked: boolean;
  memoryLimit: number;
}

export interface Status extends Wasm.Status {
  /** Only the page's board has them. */
  tools?: Wasm.Tools;
  /** Only an author's engine that paints or inspects has it. */
  guest?: { inspects: boolean; legend: [colour: string, text: string][] };
  mismatch?: Wasm.Mismatch;
}

/** What the controller's side reads of a document. */
export interface Words {
  name: string | null;
  /** The builds that do not read scripts have none. */
  script?: Wasm.Script;
  /** As the setting has them. Only the page's document has marks, since an embed's are in its markup. */
  marks?: string;
}

export interface Revision extends Words {
  /** To the document's texts, since the last answer. `null` if it is too large to write. */
  changes: Wasm.Changes | null;
}

/** The answer to a command. It brings the change to the document with it, so an answered edit outlives the worker. */
export interface Outcome {
  status: Status;
  /** `null` if the document is as it was in the last answer. */
  revision: Revision | null;
  notices: string[];
}

export interface Opened extends Outcome {
  /** The rule that it would have had, if none had replaced it. */
  ownRule: string;
}

export interface Run {
  gesture: Gesture;
  goal: bigint;
  millis: number;
}

export interface FrameRequest extends Shot {
  /** Work to do first. */
  run: Run | null;
  /** Whether to leave the picture out if the goal is not reached. */
  isHurried: boolean;
  isChecked: boolean;
  /** The id of the explanation that the controller has, which need not be sent again. */
  knownExplanation?: number;
}

export interface Frame extends Status {
  picture: ImageBitmap;
  camera: Camera;
  inspection: Wasm.Inspection | null;
  /** Only if the shot `reportsFit`. */
  toFit?: Wasm.Rect | null;
  /** Whether the overlay needs a closer view. */
  tooFar: boolean;
  /**
   * In slow motion, once the goal is reached. The picture has no substep on it, since the element paints those itself.
   * `explanation` is `null` if it is the known one, and `cells` are those in view.
   */
  slow?: { explanation: Explanation | null; cells: Quads };
  /** What stopped it short of the goal. */
  failure: Failure | null;
}

export interface BoardCalls {
  open(gesture: Gesture, request: OpenRequest): Opened;
  configure(gesture: Gesture, rule: string | null, engine: string | null): Outcome;
  /** With `alive` null, flips the first cell. The answer says whether it put ink on. `pen` is as in a `Stroke`. */
  draw(gesture: Gesture, path: Wasm.Point[], alive: boolean | null, pen?: number): Outcome & { alive: boolean };
  /** Says whether it has arrived. */
  seek(run: Run): boolean;
  frame(request: FrameRequest): Frame | null;
  parseGeneration(text: string): bigint;
}

export interface TextCalls {
  toText(format: string): string;
  toEmbedText(): string;
  /** `null` if the pattern is too large for a link. */
  toFragment(settings: Wasm.Pairs): string | null;
  parseFragment(fragment: string): Wasm.Pairs;
}

export interface InspectCalls {
  /** What the inspector would say of the shot's probe. */
  inspect(shot: Shot): Wasm.Inspection | null;
}

/** Long work on a copy of the board. Each is the method of `Board` that starts it, with its answer. */
export interface Questions {
  identify(within: bigint): Wasm.Identified;
  // Only the page's board has the rest.
  analyse(isWhole: boolean, within: bigint): Wasm.Analysis;
  census(isWhole: boolean): Wasm.Census;
  retime(generations: bigint): Wasm.Retimed;
  origin(area: Wasm.Rect): Wasm.Origin;
  prospect(at: Wasm.Point | null): Wasm.Prospect;
  lanes(at: Wasm.Point | null): Wasm.Lanes;
}

export type Question<Name extends keyof Questions> = [Name, ...Parameters<Questions[Name]>];

export interface InquiryCalls {
  /** A board may be asked more than one at a time, so each has a number. */
  startInquiry(number: number, question: [keyof Questions, ...unknown[]]): void;
  /** The answer; or how many generations it has looked at; or `null` if it must be started again. */
  inquire(number: number, millis: number): object | number | null;
  stopInquiry(number: number): void;
}

export interface SearchCalls {
  /** Returns the haul of all the soups that this worker has run. Its recipe and rule are those of the first call. */
  search(recipe: Wasm.Recipe, rule: string, firstSeed: bigint, count: bigint): Wasm.Haul;
  addHauls(recipe: Wasm.Recipe, rule: string, hauls: Wasm.Haul[]): Wasm.Findings;
}

/** One slice of a race. */
export interface Lap {
  millis: number;
  generations: bigint;
  /** Present at the finish. Equal cells give equal fingerprints. */
  finish: { population: bigint; fingerprint: string; counters: Wasm.Counters } | null;
}

export interface GuestCalls {
  /** Makes the module at `address` an engine in this worker. */
  invite(name: string, address: string): Promise<void>;
}

export interface RaceCalls {
  /** The `untimed` generations come before the others. */
  startLap(source: Source, rule: string | null, engine: string, generations: bigint, untimed: bigint): void;
  /** On one thread, unless it `isHelped`. */
  lap(millis: number, isHelped: boolean): Lap;
}

export interface EditorCalls {
  edit(gesture: Gesture, edit: Wasm.Edit): Outcome;
  /** Takes a pattern in hand. */
  hold(gesture: Gesture, source: Source): Outcome;
  copySelection(): string;
  selectedPopulation(): bigint;
  selectionWithPhases(): Wasm.Rect;
  toPost(view: Wasm.PostView): string;
  about(): Wasm.About;
  soup(): Wasm.SeededSoup | undefined;
  /** The rule's states, each with a CSS colour. */
  states(palette: Palette): { name: string; colour: string }[];
  /** `Sample` records. */
  chart(): Float64Array;
}

export interface CatalogueCalls {
  library(): Wasm.LibraryEntry[];
  namedRules(): Wasm.NamedRule[];
  /** The names of the patterns in a ZIP archive. Any other file has none. */
  patternsIn(bytes: Uint8Array): string[];
  parseRule(text: string): Wasm.RuleParts;
  /** `places` are in the rule's `arrangements`. */
  rearrangeRule(text: string, places: number[], isBirth: boolean, gives: boolean): string;
  thumbnail(source: Source, palette: Palette, side: number): { picture: ImageBitmap };
}

export interface Film {
  frames: number;
  /** Generations a frame. */
  step: bigint;
  hundredths: number;
}

export interface ExportCalls {
  png(shot: Shot): Promise<Blob>;
  svg(shot: Shot): Blob;
  startGif(shot: Shot, film: Film): void;
  /** One slice of work. Returns the file, or else how many frames are done. */
  continueGif(): Blob | number;
  cancelGif(): void;
}

export type Calls = BoardCalls &
  TextCalls &
  InspectCalls &
  InquiryCalls &
  SearchCalls &
  GuestCalls &
  RaceCalls &
  EditorCalls &
  CatalogueCalls &
  ExportCalls;

export type Call = <Name extends keyof Calls>(
  method: Name,
  ...parameters: Parameters<Calls[Name]>
) => Promise<Awaited<ReturnType<Calls[Name]>>>;

/** One call, with its parameters' types tied to its name. */
export type AnyCall =
  | { [Name in keyof Calls]: { method: Name; parameters: Parameters<Calls[Name]> } }[keyof Calls]
  | { method: "close"; parameters: [] };

/** The addresses of a build's two files. */
export interface BuildFiles {
  worker: string;
  wasm: string;
  /** The script of its helper threads. Only the full build has any. */
  helper?: string;
}

/** A build that is to have threads comes as bytes, since it is rewritten before it is compiled. So does the standalone script's. */
export type BuildWasm = WebAssembly.Module | ArrayBuffer;

/** The one that a worker starts with, and the one that it may fetch. */
export type Builds = Record<"first" | "full", BuildFiles>;

export type Request = ({ id: number; board: number } & AnyCall) | ({ wasm: BuildWasm; lock: string } & Builds);

/** After `crashed`, the wasm instance is spoilt and every board in it is lost. `started` gives the release. */
export type Reply =
  | { id: number; value: unknown }
  | { id: number; failure: Failure }
  | { crashed: string; culprit?: number }
  | { started: string }
  | { locked: true };
