import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A new folder outside the checkout, in which the packed package is installed. */
export function installPackage() {
  const folder = mkdtempSync(join(tmpdir(), "quadlife-"));
  execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder]);
  writeFileSync(join(folder, "package.json"), `{ "type": "module" }`);
  execFileSync("sh", ["-c", "npm install --offline --no-audit --silent ./quadlife-*.tgz"], { cwd: folder });
  return folder;
}
