// The npm package outside the checkout, and the manual's HTML.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import * as esbuild from "esbuild";
import { build } from "vite";
import webpack from "webpack";
import { examples } from "../support/manual.mjs";
import { installPackage } from "../support/package.mjs";
import { serve } from "../support/server.mjs";
import { board, cells, expect, open, test } from "./fixtures.mjs";

const BOARD = `<quad-life pattern="acorn" gen="5206"></quad-life>`;
const USE_ENGINE = `import { init, Universe } from "quadlife/engine"; init().then(() => console.log(Universe.parse("3o!").rule));`;

let folder;
const run = (program, ...rest) => execFileSync(program, rest, { cwd: folder, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(folder, name), text);
const checkTypes = (...rest) =>
  run("node", resolve("node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", ...rest);

test.beforeAll(() => {
  folder = installPackage();
});

test.afterAll(() => rm(folder, { recursive: true }));

test("the packed package runs in Node, by a script tag and in a Vite build of React, and has types", async ({
  page,
}) => {
  const servers = await Promise.all([serve(folder), serve(join(folder, "built"), "/app/")]);
  try {
    write("engine.js", `import "quadlife"; ${USE_ENGINE}`);
    expect(run("node", "engine.js")).toBe("B3/S23");

    const wrongUse = `// @ts-expect-error\nUniverse.parse("", { engine: "fast" });`;
    write(
      "typed.ts",
      `import "quadlife"; ${USE_ENGINE} const n: bigint = document.createElement("quad-life").population;\n${wrongUse}`,
    );
    checkTypes("typed.ts");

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
    await expect(board(page).evaluate((life) => life.toLink())).rejects.toThrow("QuadLife.configure({ page })");
  } finally {
    for (const server of servers) server.close();
  }
});

test("the example blog builds from the package, and has pictures without scripts and in its feed", async ({
  page,
  browser,
}) => {
  const site = await serve(join(folder, "blog/_site"));
  cpSync("examples/blog", join(folder, "blog"), { recursive: true });
  cpSync(join(folder, "node_modules/quadlife"), join(folder, "blog/node_modules/quadlife"), { recursive: true });
  const options = { cwd: join(folder, "blog"), env: { ...process.env, SITE: site.origin } };
  execFileSync("node", [resolve("node_modules/@11ty/eleventy/cmd.cjs"), "--quiet"], options);
  const address = `${site.url}posts/regions/index.html`;

  const life = await open(page, address);
  await page.getByRole("link", { name: "they meet" }).click();
  await expect(life).toContainText("50");
  await page.$$eval("quad-life", (all) => Promise.all(all.map((life) => life.ready)));
  await expect(page.locator("[role=alert]:not(:empty), img:visible")).toHaveCount(0);

  const plain = await (
    await browser.newContext({ javaScriptEnabled: false, viewport: { width: 700, height: 2600 } })
  ).newPage();
  const widths = () => plain.$$eval("img", (all) => all.map((image) => image.naturalWidth));
  await plain.goto(address);
  await expect.poll(widths).toEqual(Array(4).fill(1360));
  expect(await plain.locator("main").innerText()).not.toContain("3o");
  const feed = await (await plain.request.get(`${site.url}feed.xml`)).text();
  await plain.setContent(
    await page.evaluate(
      (feed) => new DOMParser().parseFromString(feed, "text/xml").querySelector("content").textContent,
      feed,
    ),
  );
  await expect.poll(widths).toEqual(Array(4).fill(1360));
  expect((await plain.request.get(`${site.url}card.png`)).ok()).toBe(true);
  await plain.context().close();
  site.close();
});

test("render and the plug-ins have types", () => {
  write(
    "node.ts",
    `import { render } from "quadlife/render"; import a from "quadlife/markdown-it"; import b from "quadlife/remark";
    const svg: string = await render({ pattern: "acorn", format: "svg", marks: [{ cell: [0, 0] }] }); b({ dark: true }); a.length;`,
  );
  checkTypes("node.ts");
});

test("the elements have JSX types", () => {
  mkdirSync(join(folder, "node_modules/@types"));
  symlinkSync(resolve("node_modules/@types/react"), join(folder, "node_modules/@types/react"));
  write(
    "typed.tsx",
    `import "quadlife/react"; import { useRef } from "react"; import type { QuadLife } from "quadlife";
    export const good = <quad-life ref={useRef<QuadLife>(null)} pattern="acorn" gen={5n} overlay="tree" follow><quad-life-race gens={9} /></quad-life>;
    // @ts-expect-error
    export const bad = <quad-life overlay="fast" />;`,
  );
  checkTypes("typed.tsx", "--jsx", "react-jsx");
});

/** Each leaves `out/app.js`, to be served under /site/. */
const BUNDLERS = {
  webpack: (url) =>
    new Promise((done, fail) => {
      const output = { path: join(folder, "out"), filename: "app.js", publicPath: "/site/", clean: true };
      const options = {
        mode: "production",
        optimization: { minimize: false },
        performance: false,
        context: folder,
        entry: "./app.js",
        output,
      };
      webpack({ ...options, module: { parser: { javascript: { url } } } }, (error, stats) =>
        error || stats.hasErrors() || stats.hasWarnings() ? fail(error ?? new Error(stats.toString())) : done(),
      );
    }),
  esbuild: () =>
    esbuild.build({ entryPoints: [join(folder, "app.js")], bundle: true, format: "esm", outdir: join(folder, "out") }),
};

for (const [name, bundle, places] of [
  ["webpack", () => BUNDLERS.webpack(true), { page: "/life/" }],
  // Next.js sets this, and so gets addresses with no origin.
  ["webpack as Next.js runs it", () => BUNDLERS.webpack("relative"), { page: "/life/" }],
  ["esbuild", BUNDLERS.esbuild, { files: "copied" }],
]) {
  test(`${name}'s bundle runs in a worker, and links to the page that it is told of`, async ({ page }) => {
    const where = JSON.stringify(places);
    write(
      "app.js",
      `import { QuadLife } from "quadlife"; QuadLife.configure(${where}); ${USE_ENGINE.replace("init()", `init(${where})`)}`,
    );
    await bundle();
    write("out/index.html", `<script type="module" src="app.js"></script>${BOARD}`);
    cpSync("dist", join(folder, "out/copied"), { recursive: true });
    const site = await serve(join(folder, "out"), "/site/");
    const logged = page.waitForEvent("console", (message) => message.text() === "B3/S23");
    const life = await open(page, site.url);
    expect([(await cells(life)).length, page.workers().length]).toEqual([633, 1]);
    expect(await life.evaluate((life) => life.toLink())).toContain(
      places.page ? `${site.origin}/life/#v=1` : `${site.url}copied/index.html#v=1`,
    );
    await life.evaluate((life) => Object.assign(life, { overlay: "regions" }).ready);
    await expect(life.getByText("stepped next")).toBeVisible();
    await logged;
    site.close();
  });
}

test("a bundle whose files were not copied names the one that is missing", async ({ page }) => {
  write("app.js", `import "quadlife";`);
  await BUNDLERS.esbuild();
  write("out/index.html", `<script type="module" src="app.js"></script>${BOARD}`);
  const site = await serve(join(folder, "out"), "/site/");
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText(`${site.url}quadlife-embed_bg.wasm: the server answered 404`);
  site.close();
});

test("the manual's HTML examples run", async ({ page, blog, site }) => {
  const body = examples("html").join("\n").replaceAll("/quadlife/", site.url);
  await blog.open(body, { head: "" });
  const populations = await page.$$eval("quad-life", (all) =>
    Promise.all(all.map((life) => life.ready.then(() => life.population > 0))),
  );
  expect(new Set(populations)).toEqual(new Set([true]));
  await page.getByRole("link", { name: "By generation 30" }).click();
  await expect(page.locator("[data-life-show]")).toHaveText("41");
  await expect(page.locator("[role=alert]:not(:empty)")).toHaveCount(0);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expect(page.frameLocator("iframe").getByText("633")).toBeVisible();
});
