// Where a fence is in its post.

import { existsSync, readFileSync } from "node:fs";

export interface Fence {
  /** What follows `life` on the opening line. */
  info: string;
  text: string;
  /** Of the opening, from 1, in what the Markdown parser was given. */
  line: number;
  /** The post's file, if that is known. */
  path?: string;
}

/** Its line in the file. Site builders cut the front matter off, and fill in templates, before the parser sees it. */
export function lineOf({ info, text, line, path }: Fence): number {
  if (!path || !existsSync(path)) return line;
  const [lines, inside] = [readFileSync(path, "utf8").split("\n"), text.trimEnd().split("\n")];
  const opensIt = (opening: string, at: number): boolean =>
    /(```|~~~)\s*life\b/.test(opening) &&
    opening.includes(info.trim()) &&
    inside.every((wanted, i) => lines[at + 1 + i]?.trimEnd().endsWith(wanted.trim()));
  const found = lines.flatMap((opening, at) => (opensIt(opening, at) ? [at + 1] : []));
  return found.find((candidate) => candidate >= line) ?? found.at(-1) ?? line;
}
