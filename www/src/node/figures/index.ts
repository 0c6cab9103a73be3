#!/usr/bin/env node
// quadlife-figures: turns the `life` code blocks of any built site into figures.

import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";
import { messageOf } from "../../shared/protocol/errors";
import { markupOf } from "../../shared/snippet/markup";
import { fenceTag } from "../markdown/fence";
import { printable } from "../render/renderer";
import { readPage, type Span } from "./page";

const USAGE = `Usage: quadlife-figures FOLDER [--dark] [--width PIXELS] [--standalone]

Turns each "life" code block in FOLDER's HTML pages into a figure, and copies what the figures need to FOLDER/quadlife.

  --dark          Also draw each figure's picture for readers who prefer a dark page
  --width PIXELS  The width of your site's column of text; 680 by default
  --standalone    Use the one large script that also works when a page is opened as a file`;

const STANDALONE = "quadlife-standalone.js";

interface Job {
  folder: string;
  dark: boolean;
  width: number;
  standalone: boolean;
}

/** Returns how many figures it made, or `null` if the page has no use for Quadlife. */
function convert(path: string, { folder, dark, width, standalone }: Job): number | null {
  const bytes = readFileSync(path);
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  // Pandoc and Jekyll do not take such a fence for one.
  if (/(<p>```|<p><code>)life +[a-z]+=/.test(text))
    console.warn(
      printable(`${path}: a fence has attributes after "life". Put them on a line that starts with "board".`),
    );
  const page = text.includes("life") ? readPage(text) : null;
  if (!page || (page.blocks.length === 0 && !page.hasElement)) return null;
  if (new TextEncoder().encode(text).length !== bytes.length) throw new Error(`${path} is not UTF-8`);

  // Relative, so that the site works in any folder of any host.
  const url = relative(dirname(path), join(folder, "quadlife")).split(sep).join("/") || ".";
  const options = { dark, width, root: folder, pictures: { folder: join(folder, "quadlife"), url } };
  const warn = (text: string, line: number): void => console.warn(printable(`${path}, line ${line}: ${text}`));
  const changes: (Span & { markup: string })[] = page.blocks.map(({ text, line, ...span }) => ({
    ...span,
    markup: markupOf(fenceTag({ info: "", text, line, path }, options, warn)),
  }));
  if (!page.hasScript) {
    const attributes = Object.entries(
      standalone ? { defer: "", src: `${url}/${STANDALONE}` } : { type: "module", src: `${url}/quadlife.js` },
    );
    const start = page.endOfHead ?? page.firstFigure;
    changes.unshift({ start, end: start, markup: markupOf({ name: "script", attributes }) });
  }
  const change = (text: string, { start, end, markup }: (typeof changes)[number]): string =>
    text.slice(0, start) + markup + text.slice(end);
  if (changes.length > 0) writeFileSync(path, changes.reduceRight(change, text));
  return page.blocks.length;
}

function copyScripts({ folder, standalone }: Job): void {
  const here = new URL(".", import.meta.url);
  const isWanted = (name: string): boolean =>
    standalone ? name === STANDALONE : /^quadlife.*\.(js|wasm)$/.test(name) && name !== STANDALONE;
  mkdirSync(join(folder, "quadlife"), { recursive: true });
  for (const name of readdirSync(here).filter(isWanted))
    copyFileSync(new URL(name, here), join(folder, "quadlife", name));
}

function fail(error: unknown): void {
  console.error(printable(messageOf(error)));
  process.exitCode = 1;
}

/** A faulty page is left as it was, and the others are still done. */
function run(job: Job): void {
  const paths = readdirSync(job.folder, { recursive: true }).map((name) => join(job.folder, name));
  const counts = paths
    .filter((path) => /\.html?$/i.test(path) && statSync(path).isFile())
    .sort()
    .flatMap((path) => {
      try {
        return convert(path, job) ?? [];
      } catch (error) {
        fail(error);
        return [];
      }
    });
  if (counts.length > 0) copyScripts(job);
  const [figures, pages] = [counts.reduce((sum, count) => sum + count, 0), counts.filter(Boolean).length];
  console.log(`Made ${figures} figure${figures === 1 ? "" : "s"} in ${pages} page${pages === 1 ? "" : "s"}.`);
}

function main(): void {
  const flag = { type: "boolean" } as const;
  const options = { dark: flag, standalone: flag, help: flag, width: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [[folder], width] = [positionals, Number(values.width ?? 680)];
  if (values.help || folder === undefined || positionals.length > 1) {
    console.log(USAGE);
    process.exitCode = values.help ? 0 : 1;
    return;
  }
  if (!existsSync(folder) || !statSync(folder).isDirectory())
    throw new Error(`${folder} is not a folder: build your site first`);
  if (!(width >= 100 && width <= 4096)) throw new Error("--width should be from 100 to 4096 pixels");
  run({ folder, width, dark: values.dark === true, standalone: values.standalone === true });
}

try {
  main();
} catch (error) {
  fail(error);
}
