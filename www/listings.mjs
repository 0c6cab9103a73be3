// Cuts slow motion's listings out of the engines' source, so that the code in a figure is the code that ran.

import { readdirSync, readFileSync } from "node:fs";

export const ENGINES_FOLDER = "crates/core/src/engines";

/** A note tells of the line above it. It is no part of the algorithm, so a listing leaves it out. */
const NOTE = /^\s*observer\.note\(/;

const FUNCTION = /^( *)(?:pub(?:\(\w+\))? )?fn /;

/** The first and last lines of the function around a line, with its comment. All count from 0. */
function functionAround(lines, at) {
  let first = lines.findLastIndex((line, i) => i <= at && FUNCTION.test(line));
  const indent = FUNCTION.exec(lines[first])[1];
  const last = lines.findIndex((line, i) => i > at && line === `${indent}}`);
  while (/^\s*(\/\/\/|#\[)/.test(lines[first - 1])) first--;
  return { first, last, indent };
}

function listingsOf(file) {
  const lines = readFileSync(file, "utf8").split("\n");
  const functions = lines.flatMap((line, at) => (NOTE.test(line) ? [functionAround(lines, at)] : []));
  return [...new Map(functions.map((one) => [one.first, one])).values()].map(({ first, last, indent }) => ({
    file,
    lines: lines
      .map((line, i) => [i + 1, line.slice(indent.length)])
      .slice(first, last + 1)
      .filter(([, text]) => !NOTE.test(text) && !text.startsWith("#[")),
  }));
}

/** Each function that has a note, as `{ file, lines }`, where a line is its number from 1 and its text. */
export function listings() {
  const files = readdirSync(ENGINES_FOLDER, { recursive: true }).filter((name) => name.endsWith(".rs"));
  return files.sort().flatMap((name) => listingsOf(`${ENGINES_FOLDER}/${name.replaceAll("\\", "/")}`));
}
