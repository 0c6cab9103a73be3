// The npm package outside the checkout, and the manual's HTML.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "vite";
import { examples } from "../support/manual.mjs";
import { serve } from "../support/server.mjs";
import { cells, expect, open, test } from "./fixtures.mjs";

const BOARD = `<quad-life pattern="acorn" gen="5206"></quad-life>`;
const USE_ENGINE = `import { init, Universe } from "quadlife/engine"; init().then(() => console.log(Universe.parse("3o!").rule));`;

test("the packed package runs in Node, by a script tag and in a Vite build of React, and has types", async ({
  page,
}) => {
  const folder = await mkdtemp(join(tmpdir(), "quadlife-"));
  const run = (program, ...rest) => execFileSync(program, rest, { cwd: folder, encoding: "utf8" }).trim();
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const servers = await Promise.all([serve(folder), serve(join(folder, "built"), "/app/")]);
  try {
    execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder]);
    write("package.json", `{ "type": "module" }`);
    run("sh", "-c", "npm install --offline --no-audit ./quadlife-*.tgz");
    write("engine.js", `import "quadlife"; ${USE_ENGINE}`);
    expect(run("node", "engine.js")).toBe("B3/S23");

    const wrongUse = `// @ts-expect-error\nUniverse.parse("", { engine: "fast" });`;
    write(
      "typed.ts",
      `import "quadlife"; ${USE_ENGINE} const n: bigint = document.createElement("quad-life").population;\n${wrongUse}`,
    );
    run("node", resolve("node_modules/typescript/bin/tsc"), "typed.ts", "--noEmit", "--strict", "--module", "nodenext");

    write("tag.html", `<script type="module" src="node_modules/quadlife/dist/quadlife.js"></script>${BOARD}`);
    expect(await cells(await open(page, `${servers[0].url}tag.html`))).toHaveLength(633);

    // The manual's React example, as it stands.
    write("figure.jsx", examples("jsx")[0]);
    const render = `createRoot(document.querySelector("main")).render(<Figure generation={5206} />)`;
    write(
      "app.jsx",
      `import "./engine.js"; import { createRoot } from "react-dom/client"; import { Figure } from "./figure.jsx"; ${render}`,
    );
    write("index.html", `<script type="module" src="app.jsx"></script><main></main>`);
    const alias = { react: resolve("node_modules/react"), "react-dom": resolve("node_modules/react-dom") };
    await build({
      root: folder,
      base: "./",
      configFile: false,
      logLevel: "error",
      resolve: { alias },
      esbuild: { jsx: "automatic" },
      build: { outDir: "built" },
    });
    const logged = page.waitForEvent("console", (message) => message.text() === "B3/S23");
    expect(await cells(await open(page, servers[1].url))).toHaveLength(633);
    await logged;
  } finally {
    for (const server of servers) server.close();
    await rm(folder, { recursive: true });
  }
});

test("the manual's HTML examples run", async ({ page, blog, site }) => {
  const body = examples("html").join("\n").replaceAll("/quadlife/", site.url);
  await blog.open(body, { head: "" });
  const populations = await page.$$eval("quad-life", (all) =>
    Promise.all(all.map((life) => life.ready.then(() => life.population > 0))),
  );
  expect(new Set(populations)).toEqual(new Set([true]));
  await page.getByRole("link", { name: "settles" }).click();
  await expect(page.locator("#r")).toContainText("116");
  await expect(page.locator("[role=alert]:not(:empty)")).toHaveCount(0);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expect(page.frameLocator("iframe").getByText("633")).toBeVisible();
});
