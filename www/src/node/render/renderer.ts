// Starts the engine and the rasteriser in Node. After that, a picture is made with no waiting, as markdown-it needs.
//
// This is bundled into `dist/node/`, beside the rasteriser's wasm and the font.

import { readFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { glue } from "../../generated/quadlife-engine";
import { compile } from "../../shared/engine/download";
import { startAlone } from "../../shared/engine/instance";
import { lifeError } from "../../shared/protocol/errors";
import { draw } from "./draw";
import type { RenderOptions } from "./types";

export type Renderer = (options: RenderOptions) => string | Uint8Array;

const beside = (name: string): URL => new URL(name, import.meta.url);

/** A pattern's own words must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

async function start(): Promise<Renderer> {
  const engine = await compile(beside("../quadlife-engine_bg.wasm"), async (url) => readFileSync(url));
  const memory = await startAlone(glue, engine);
  await initWasm(readFileSync(beside("resvg.wasm")));
  const inter = FONT_FILES.map((name) => readFileSync(beside(name)));
  return (options) => {
    const { format = "png", ratio = 1, onWarning = (text) => console.warn(`quadlife: ${printable(text)}`) } = options;
    if (format !== "png" && format !== "svg") throw lifeError("argument", "format must be png or svg");
    const svg = draw(memory, options, onWarning);
    if (format === "svg") return svg;
    const font = {
      fontBuffers: [...inter, ...(options.fonts ?? []).map((path) => readFileSync(path))],
      sansSerifFamily: "Inter",
    };
    const rasteriser = new Resvg(svg, { font, fitTo: { mode: "zoom", value: Number(ratio) } });
    const image = rasteriser.render();
    const png = image.asPng();
    image.free();
    rasteriser.free();
    return png;
  };
}

let started: Promise<Renderer> | null = null;

export function renderer(): Promise<Renderer> {
  started ??= start();
  return started;
}
