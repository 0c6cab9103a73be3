// Makes a picture in Node with no waiting, not even to start. markdown-it cannot wait, and a host that loads its
// configuration as CommonJS cannot import a module that does.
//
// This is bundled into `dist/node/`, beside the rasteriser's wasm and the font.

import { readFileSync } from "node:fs";
import { initWasmSync, Resvg } from "@resvg/resvg-wasm";
import { Gif, glue } from "../../generated/quadlife-engine";
import { hostFor } from "../../shared/engine/host";
import { isOfThisRelease, mixedReleases } from "../../shared/engine/release";
import { lifeError } from "../../shared/protocol/errors";
import { draw, type Take } from "./draw";
import type { RenderOptions } from "./types";

const beside = (name: string): URL => new URL(name, import.meta.url);

/** A pattern's own words must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

type Raster = ReturnType<InstanceType<typeof Resvg>["render"]>;

function rasterised<T>(
  svg: string,
  { fonts = [], ratio = 1 }: RenderOptions,
  inter: Uint8Array[],
  use: (image: Raster) => T,
): T {
  const font = { fontBuffers: [...inter, ...fonts.map((path) => readFileSync(path))], sansSerifFamily: "Inter" };
  const rasteriser = new Resvg(svg, { font, fitTo: { mode: "zoom", value: Number(ratio) } });
  const image = rasteriser.render();
  try {
    return use(image);
  } finally {
    image.free();
    rasteriser.free();
  }
}

const MOST_FRAMES = 2000;

/** Browsers slow a GIF down if its frames are any shorter, in hundredths of a second. */
const SHORTEST_FRAME = 2;

function film(drawAll: (frames: number, take: Take) => void, options: RenderOptions, inter: Uint8Array[]): Uint8Array {
  const { frames = 30 } = options;
  if (!Number.isInteger(frames) || frames < 1 || frames > MOST_FRAMES)
    throw lifeError("argument", `frames must be a whole number from 1 to ${MOST_FRAMES}`);
  let gif: Gif | undefined;
  try {
    drawAll(frames, (svg, { speed, stride, slow }) => {
      const hundredths = speed === "max" ? 0 : Math.round((100 * (slow ? 1 : stride)) / speed);
      rasterised(svg, options, inter, ({ width, height, pixels }) => {
        gif ??= new Gif(width, height);
        gif.addFrame(pixels, Math.min(Math.max(hundredths, SHORTEST_FRAME), 1000));
      });
    });
    return (gif as Gif).finish();
  } finally {
    gif?.free();
  }
}

interface Started {
  memory: WebAssembly.Memory;
  inter: Uint8Array[];
}

function start(): Started {
  const address = beside("../quadlife-engine_bg.wasm");
  const engine = new WebAssembly.Module(readFileSync(address));
  if (!isOfThisRelease(engine)) throw mixedReleases(address);
  const instance = new WebAssembly.Instance(engine, { ...glue.imports(), host: hostFor(() => memory) });
  const memory: WebAssembly.Memory = instance.exports.memory as WebAssembly.Memory;
  glue.adopt(instance);
  initWasmSync(readFileSync(beside("resvg.wasm")));
  return { memory, inter: FONT_FILES.map((name) => readFileSync(beside(name))) };
}

let started: Started | undefined;

export function renderNow(options: RenderOptions): string | Uint8Array {
  started ??= start();
  const { memory, inter } = started;
  const { format = "png", onWarning: warn = (text) => console.warn(`quadlife: ${printable(text)}`) } = options;
  if (!["png", "svg", "gif"].includes(format)) throw lifeError("argument", "format must be png, svg or gif");
  if (format === "gif") return film((frames, take) => draw(memory, { options, frames, warn, take }), options, inter);
  if (options.frames != null) throw lifeError("argument", "only a gif has frames");
  let svg = "";
  draw(memory, { options, frames: 1, warn, take: (drawn) => (svg = drawn) });
  return format === "svg" ? svg : rasterised(svg, options, inter, (image) => image.asPng());
}
