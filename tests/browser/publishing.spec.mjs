// One post, built from the packed package by each kind of tool, and then read.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compile } from "@mdx-js/mdx";
import * as esbuild from "esbuild";
import { onPath } from "../support/chromium.mjs";
import { examples, recipe } from "../support/manual.mjs";
import { installPackage } from "../support/package.mjs";
import { serve } from "../support/server.mjs";
import { board, expect, expectAccessible, generation, population, test } from "./fixtures.mjs";

const POST = `# The post

\`\`\`life
board id=b gen=4 slow engine=sparse controls=full alt='A "glider" & {{ co }}'
#C <b>{{ 1 + 1 }}</b> costs $5
x = 3, y = 3
bo$2bo$
3o!
mark rect="0 0 3 3" label="<where it began>"
\`\`\`

<p><a href="#b" data-life="gen=8">Later</a></p>
`;

let folder;
test.beforeAll(() => {
  folder = installPackage();
});
test.afterAll(() => rmSync(folder, { recursive: true }));

function write(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

const figures = (...rest) =>
  spawnSync(join(folder, "node_modules/.bin/quadlife-figures"), rest, { cwd: folder, encoding: "utf8" });

async function expectPost(page) {
  const life = board(page);
  await expect.poll(() => generation(life)).toBe(4);
  expect([await population(life), await life.getAttribute("controls")]).toEqual([5, "full"]);
  expect(await life.evaluate((life) => life.toText())).toContain("#C <b>{{ 1 + 1 }}</b> costs $5\n");
  await expect(life.getByRole("list", { name: "Marks on the board" })).toContainText("<where it began>");
  await expect(life.getByRole("img", { name: 'A "glider" & {{ co }}' })).toBeVisible();
  await expect(life.locator(".sentence")).toContainText("has just changed");
  await page.getByRole("link", { name: "Later" }).click();
  await expect.poll(() => generation(life)).toBe(8);
  expect(new URL(page.url()).hash).toBe("");
}

/** Opens the post by a link from the front page, and then by its own address. */
async function readSite(page, built, prefix = "/") {
  const site = await serve(join(folder, built), prefix);
  await page.goto(site.url);
  await page.getByRole("link", { name: "To the post" }).click();
  await expectPost(page);
  await page.reload();
  await expectPost(page);
  site.close();
}

test("VitePress builds it by the recipe, and its router leaves the links alone", async ({ page }) => {
  for (const name of ["vitepress", "vue"])
    symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name));
  for (const file of [".vitepress/config.mjs", ".vitepress/theme/index.js"]) write(`vite/${file}`, recipe(file));
  write("vite/index.md", "[To the post](./post.md)");
  write("vite/post.md", POST);
  execFileSync("node", [resolve("node_modules/vitepress/bin/vitepress.js"), "build", "vite"], { cwd: folder });
  await readSite(page, "vite/.vitepress/dist");
});

test("MDX compiles it with no other plug-in, and its script comes with it into a page that is already open", async ({
  page,
}) => {
  const { default: life } = await import(pathToFileURL(join(folder, "node_modules/quadlife/dist/remark.js")));
  write(
    "mdx/post.js",
    String(await compile(POST, { remarkPlugins: [[life, { script: "/node_modules/quadlife/dist/quadlife.js" }]] })),
  );
  write(
    "mdx/app.jsx",
    `import { createRoot } from "react-dom/client"; import Post from "./post.js";
    const root = createRoot(document.querySelector("main"));
    const go = (event) => [event.preventDefault(), history.pushState(null, "", "?post"), root.render(<Post />)];
    root.render(location.search ? <Post /> : <a href="?post" onClick={go}>To the post</a>);`,
  );
  await esbuild.build({
    entryPoints: [join(folder, "mdx/app.jsx")],
    bundle: true,
    jsx: "automatic",
    nodePaths: [resolve("node_modules")],
    outdir: folder,
  });
  write("index.html", `<!doctype html><main></main><script src="app.js"></script>`);
  await readSite(page, ".");
});

test("Hugo builds it, and quadlife-figures makes its figures, in a folder of a host", async ({ page }) => {
  test.skip(!onPath("hugo"), "Hugo is not installed");
  write("hugo/config.toml", `baseURL = "/blog/"\nuglyURLs = true\n[markup.goldmark.renderer]\nunsafe = true`);
  write(
    "hugo/layouts/_default/single.html",
    "<!doctype html><html><head><meta charset=utf-8></head><body>{{ .Content }}",
  );
  write("hugo/layouts/index.html", `<!doctype html><a href="posts/post.html">To the post</a>`);
  write("hugo/content/posts/post.md", `---\ntitle: A post\n---\n${POST}`);
  execFileSync("hugo", ["--quiet", "--minify"], { cwd: join(folder, "hugo") });
  expect(figures("hugo/public").stdout).toBe("Made 1 figure in 1 page.\n");
  const made = readFileSync(join(folder, "hugo/public/posts/post.html"), "utf8");
  expect([figures("hugo/public").status, readFileSync(join(folder, "hugo/public/posts/post.html"), "utf8")]).toEqual([
    0,
    made,
  ]);
  await readSite(page, "hugo/public", "/blog/");
});

test("quadlife-figures knows each generator's code blocks, and names the page and line of a mistake", () => {
  const blocks = [
    `<div class="language-life highlighter-rouge"><div class="highlight"><pre class="highlight"><code>3o!\n</code></pre></div></div>`,
    `<pre data-lang="life"><code><span>2o$\n</span><span>2o!</span></code></pre>`,
    `<pre class="life"><code>board alt=&quot;é&quot;\r\n3o!</code></pre>`,
  ];
  const others = `<pre><code class="language-lifelike">3o!</code></pre><!-- <pre class="life">3o!</pre> -->`;
  const faulty = `<p>One\n<pre><code class="language-life">3o!\nboard autopaly</code></pre>`;
  write("built/good.html", blocks.join("") + others);
  write("built/deep/bad.html", faulty);
  const { status, stdout, stderr } = figures("built", "--standalone");
  expect([status, stdout]).toEqual([1, "Made 3 figures in 1 page.\n"]);
  expect(stderr).toMatch(/bad\.html, line 3: a life fence has no attribute “autopaly”/);
  const [good, bad] = ["good", "deep/bad"].map((name) => readFileSync(join(folder, `built/${name}.html`), "utf8"));
  expect([good.endsWith(others), good.includes("highlight"), good.includes('alt="é"'), bad]).toEqual([
    true,
    false,
    true,
    faulty,
  ]);
  expect(readdirSync(join(folder, "built/quadlife")).filter((name) => !name.endsWith(".png"))).toEqual([
    "quadlife-standalone.js",
  ]);
  expect([figures("nowhere").status, figures().status]).toEqual([1, 1]);
});

test("the tutorial's post works from a file, in a worker, and so does the script when it is pasted in twice", async ({
  page,
}) => {
  const [start, ...additions] = examples("html", ["docs/first-post.md"]);
  const post = start.replace("</html>", () => additions.join(""));
  const script = `<script>${readFileSync("dist/quadlife-standalone.js", "utf8")}</script>`;
  write("first/index.html", post);
  write(
    "first/pasted.html",
    post.replace(/<script src.*<\/script>/, () => script + script),
  );
  copyFileSync("dist/quadlife-standalone.js", join(folder, "first/quadlife-standalone.js"));
  for (const name of ["index", "pasted"]) {
    await page.goto(pathToFileURL(join(folder, `first/${name}.html`)).href);
    await expect.poll(() => generation(board(page))).toBeGreaterThan(2);
    await page.getByRole("link", { name: "has three live neighbours" }).click();
    await expect(page.locator(".sentence")).toContainText(
      "Cell (0, 1) is dead and has 3 live neighbours, so it is born",
    );
    await page.getByRole("link", { name: "in the next generation" }).click();
    await expect.poll(() => generation(page.locator("#glider"))).toBe(1);
    expect(page.workers()).toHaveLength(1);
  }
  const reached = await page.evaluate(
    ([code]) => {
      Quadlife.defineEngine("mine", { code });
      return Object.assign(document.querySelector("quad-life"), { engine: "mine", autoplay: false })
        .goto(50)
        .then(Number);
    },
    examples("js", ["docs/own-algorithm.md"]),
  );
  expect([reached, await board(page).evaluate((life) => life.stats.engine)]).toEqual([50, "mine"]);
});

test("the manual is on the site, with live examples and no broken link", async ({ page, site }) => {
  const links = new Set();
  for (const name of readdirSync("dist/manual").filter((name) => name.endsWith(".html"))) {
    const text = readFileSync(`dist/manual/${name}`, "utf8");
    for (const [, link] of text.matchAll(/<a href="([^":]*)"/g)) links.add(link.startsWith("#") ? name + link : link);
  }
  for (const [file, id] of [...links].map((link) => link.split("#")))
    expect(readFileSync(join("dist/manual", file), "utf8").includes(id ? `id="${id}"` : ""), `${file}#${id}`).toBe(
      true,
    );
  await page.goto(`${site.url}manual/figures.html`);
  const reach = (all) => Promise.all(all.map((life) => life.goto(72).then(() => Number(life.population))));
  await page.$$eval("quad-life", (all) =>
    customElements.whenDefined("quad-life").then(() => Promise.all(all.map((life) => life.ready))),
  );
  expect((await page.$$eval("#life, [sync]", reach)).every(Boolean)).toBe(true);
  await expectAccessible(page);
});
