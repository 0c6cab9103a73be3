import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(program) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

/** With neither the variable nor a browser on the path, Playwright uses its own. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};
