// Rules for the source, and for what is built from it, that the linters cannot hold.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, posix } from "node:path";
import { test } from "node:test";

const files = readdirSync("www/src", { recursive: true })
  .map((name) => name.replaceAll("\\", "/"))
  .filter((name) => name.endsWith(".ts") && !name.startsWith("generated/"))
  .map((name) => ({ name, lines: readFileSync(`www/src/${name}`, "utf8").split("\n") }));

test("whatever drops an error has a comment beside it, to say why", () => {
  const drops = /\.catch\(\s*(async )?\(\) =>|catch \{|[^.\w]settled\((?!work)|allSettled\(/;
  const found = files.flatMap(({ name, lines }) =>
    lines.flatMap((line, i) => {
      const isExplained = lines.slice(Math.max(0, i - 3), i + 2).some((near) => /^\s*(\/\/|\/\*\*)/.test(near));
      return drops.test(line) ? [{ place: `${name}:${i + 1}`, isExplained }] : [];
    }),
  );
  assert.ok(found.length > 5);
  assert.deepEqual(
    found.filter(({ isExplained }) => !isExplained).map(({ place }) => place),
    [],
  );
});

/** The modules outside `folder` from which its files import code. Types alone do not count. */
function importedBy(folder) {
  const paths = files
    .filter(({ name }) => name.startsWith(`${folder}/`))
    .flatMap(({ name, lines }) => {
      const imports = lines.join("\n").matchAll(/^import (?!type)[^;]*?"(\.[^"]*)";/gm);
      return [...imports].map(([, path]) => posix.join(name, "..", path));
    });
  return paths.filter((path) => !path.startsWith(`${folder}/`) && !path.startsWith("generated/"));
}

test("the controller depends on nothing that shows it", () => {
  assert.deepEqual([...new Set(importedBy("element/controller").map(posix.dirname))], ["shared/protocol"]);
});

test("the worker imports nothing that needs a page, and the element nothing of the site's", () => {
  const tops = (folder) => [...new Set(importedBy(folder).map((path) => path.split("/")[0]))];
  assert.deepEqual(tops("worker"), ["shared"]);
  assert.ok(!tops("element").includes("site"));
});

test("no wasm file names the home folder of whoever built it", () => {
  const folders = [join(homedir(), ".cargo"), process.env.CARGO_HOME].filter(Boolean);
  for (const build of ["embed", "engine"]) {
    const wasm = readFileSync(`dist/quadlife-${build}_bg.wasm`);
    assert.ok(wasm.includes("registry"), "it names its libraries' files");
    for (const folder of folders) assert.ok(!wasm.includes(folder), `${build} names ${folder}`);
  }
});
