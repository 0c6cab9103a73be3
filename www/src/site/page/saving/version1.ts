// Version 1 of the browser's storage, which had only a board's starting point. Such a record is read as it is, and
// becomes version 2 when it is next written.

import type { Command } from "../../../element/controller/commands";
import type { Pairs, Point } from "../../../generated/types";
import type { Stored } from "./record";

export interface Work1 {
  version: number;
  id: string;
  savedAt: number;
  name: string;
  population: string;
  settings: Pairs;
  /** Strokes that its cells lack, since the tab closed on them. */
  drawings?: { generation: string; path: Point[]; alive: boolean | null; pen?: number }[];
}

/** What a closing tab left in the journal. Without `cells`, the record's own still hold. */
export interface Update1 {
  work: Work1;
  cells?: string;
}

/** It goes by shape, since a tab that still runs version 1 may write its number over a record of version 2. */
export function isVersion1(work: object): work is Work1 {
  return !("length" in work);
}

/** `cells` is one macrocell file with the caption in it, so it serves as both the caption's text and the log's first. */
export function readVersion1({ drawings = [], settings, ...rest }: Work1, cells: string): Stored {
  const texts = [cells, new Map(settings).get("marks") ?? "", cells];
  const commands = drawings.flatMap(({ generation, ...stroke }): Command[] => [
    { goto: BigInt(generation) },
    { stroke },
  ]);
  return { work: { ...rest, writer: "", editedAt: rest.savedAt, length: texts.length, settings, commands }, texts };
}

/** Says whether it was news. */
export function applyUpdate1(
  old: object | undefined,
  update: Update1,
  works: IDBObjectStore,
  cells: IDBObjectStore,
): boolean {
  const isNews = old ? isVersion1(old) && old.savedAt <= update.work.savedAt : update.cells !== undefined;
  if (!isNews) return false;
  works.put({ ...(update.cells === undefined && old), ...update.work });
  if (update.cells !== undefined) cells.put(update.cells, update.work.id);
  return true;
}
