// `quadlife/render`: a board's picture, in Node.

import { readFileSync } from "node:fs";
import { download } from "../../shared/engine/download";
import { lifeError, messageOf } from "../../shared/protocol/errors";
import { renderNow } from "./renderer";
import type { RenderOptions } from "./types";

export type { ErrorCode, LifeError } from "../../shared/protocol/errors";
export type { Colors, MarkOptions, RenderOptions } from "./types";

async function read(src: string): Promise<ArrayBuffer | Uint8Array> {
  try {
    return /^https?:/.test(src) ? await download(src) : readFileSync(src.startsWith("file:") ? new URL(src) : src);
  } catch (error) {
    throw lifeError("argument", `${src.slice(0, 120)} could not be read: ${messageOf(error)}`);
  }
}

/** Draws what `<quad-life>` would, with the overlay's legend along the foot unless `inspector` is `none`. */
export function render(options: RenderOptions & { format: "svg" }): Promise<string>;
export function render(options: RenderOptions & { format?: "png" | "gif" }): Promise<Uint8Array>;
export function render(options: RenderOptions): Promise<string | Uint8Array>;
export async function render(options: RenderOptions = {}): Promise<string | Uint8Array> {
  const text = options.text ?? (options.src == null ? undefined : await read(String(options.src)));
  return renderNow({ ...options, text });
}
