// source/NAME.html: an engine's code, for the guide's chapters to link to.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ENGINES_FOLDER } from "../listings.mjs";
import { escaped, page } from "./page.mjs";

/** Each of these is one file of `classic`. Every other engine is a folder. */
const CLASSICS = ["sparse", "abrash", "stafford"];
const FOLDERS = ["naive", "nibble", "quicklife", "simd", "plotted", "gosper", "hashlife", "streamlife", "planes"];

/** `mod.rs` comes first, since it says what the others are. */
function filesOf(name) {
  if (CLASSICS.includes(name)) return [`classic/${name}.rs`];
  const others = readdirSync(join(ENGINES_FOLDER, name)).filter((file) => !["mod.rs", "tests.rs"].includes(file));
  return ["mod.rs", ...others.sort()].map((file) => `${name}/${file}`);
}

function sectionOf(file) {
  const lines = readFileSync(join(ENGINES_FOLDER, file), "utf8").trimEnd().split("\n");
  const items = lines.map((line) => `<li${/^\s*\/\//.test(line) ? ' class="remark"' : ""}>${escaped(line)}</li>`);
  return `<h2 id="${basename(file)}">${basename(file)}</h2>\n<ol class="code" tabindex="0">${items.join("")}</ol>`;
}

export function writeSourcePages(site) {
  mkdirSync(join(site, "source"));
  for (const name of [...CLASSICS, ...FOLDERS]) {
    const files = filesOf(name);
    const links = files.map((file) => `<a href="#${basename(file)}">${basename(file)}</a>`).join(", ");
    const where = `<p>From <code>${ENGINES_FOLDER}/${files[0].split("/")[0]}</code>: ${links}.</p>`;
    const title = `The source of ${name}`;
    const body = [`<h1>${title}</h1>`, where, ...files.map(sectionOf)].join("\n");
    writeFileSync(join(site, "source", `${name}.html`), page({ title, body }));
  }
}
