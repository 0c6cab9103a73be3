// A stored board. This is stored data: docs/page.md describes it, and it must open for ever.

import type { Command } from "../../controller/commands";
import type { Pairs } from "../../generated/types";

export const VERSION = 2;

/** What is kept beside a board's texts. */
export interface Work {
  version: number;
  id: string;
  /** Of the opening that wrote it last. */
  writer: string;
  savedAt: number;
  /** How many texts it has. */
  length: number;
  /** The generation and the view, as a link's keys and values. */
  settings: Pairs;
  /** Asked for, but not yet answered when the tab closed. */
  commands: Command[];
  /** These two are only for the list of recent work. */
  name: string;
  population: string;
}

export interface Stored {
  work: Work;
  texts: string[];
}

export interface Update {
  work: Work;
  /** Those that the record lacks, each with its place. */
  texts: [place: number, text: string][];
  /** The `savedAt` of the record that it is to change. `null` makes a new one. */
  basedOn: number | null;
}
