// A stored board. This is stored data: docs/stored-data.md describes it. It must open for ever.

import type { Command } from "../../../element/controller/commands";
import type { Pairs } from "../../../generated/types";

export const VERSION = 2;

/** What is kept beside a board's texts. */
export interface Work {
  version: number;
  id: string;
  /** Names the tab's hold on the record that wrote it last. It is empty in a record that is still of version 1. */
  writer: string;
  savedAt: number;
  /** The `savedAt` of the last write that changed its texts, and not only its view. */
  editedAt: number;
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
  /** The `editedAt` of the record that it is to change. `null` makes a new one. */
  basedOn: number | null;
}
