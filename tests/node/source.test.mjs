// Rules for the source that the linters cannot hold.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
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

test("the controller depends on nothing that shows it", () => {
  const imports = files
    .filter(({ name }) => name.startsWith("controller/"))
    .flatMap(({ lines }) => lines.flatMap((line) => /from "\.\.\/(\w+)/.exec(line)?.[1] ?? []));
  assert.deepEqual([...new Set(imports)].sort(), ["generated", "protocol"]);
});
