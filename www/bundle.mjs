// Trunk's last step: bundles the scripts around the wasm, and writes their types.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { generate } from "./generate.mjs";
import { writeManual } from "./pages/manual.mjs";
import { writeSourcePages } from "./pages/source.mjs";

/** The package's entry points, and where in `www/src` each begins. */
const FOR_BROWSERS = { quadlife: "element/index", engine: "shared/engine/index" };
const FOR_NODE = {
  render: "node/render/index",
  "markdown-it": "node/markdown/markdown-it",
  remark: "node/markdown/remark",
};

/** Stands for the release's hash, until that is known. */
const UNSTAMPED = "release-unknown!";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
const read = (name) => readFileSync(join(site, name));

/** Imports a style sheet as its minified text. */
const styleText = {
  name: "style-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

function bundle(entryPoints, options = {}) {
  return build({
    entryPoints,
    outdir: site,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    // Some hosts load or minify our files with tools that refuse it.
    supported: { "top-level-await": false },
    plugins: [styleText],
    define: { RELEASE: `"${UNSTAMPED}"` },
    ...options,
  });
}

/** Minifying drops the comments that tell a user's bundler to leave our dynamic imports alone. */
function keepImportsFromBundlers(name) {
  writeFileSync(
    join(site, name),
    read(name).toString().replaceAll("await import(", "await import(/*@vite-ignore*//*webpackIgnore:true*/"),
  );
}

function writeTypes() {
  const types = join(site, "types");
  const options = [
    "--noEmit",
    "false",
    "--declaration",
    "--emitDeclarationOnly",
    "--rootDir",
    "www/src",
    "--outDir",
    types,
  ];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...options], { stdio: "inherit" });
  // Only what the entry points reach is public. Extensions let Node's own resolution find it.
  const entries = Object.entries({ ...FOR_BROWSERS, ...FOR_NODE });
  const reached = new Set(entries.map(([, source]) => `${source}.d.ts`));
  const all = `${types}-all`;
  renameSync(types, all);
  for (const name of reached) {
    const text = readFileSync(join(all, name), "utf8").replace(/from "(\.[^"]*)"/g, (_, path) => {
      reached.add(join(name, "..", `${path}.d.ts`));
      return `from "${path}.js"`;
    });
    mkdirSync(join(types, name, ".."), { recursive: true });
    writeFileSync(join(types, name), text);
  }
  rmSync(all, { recursive: true });
  for (const [name, source] of entries) {
    const exported = source.startsWith("node/markdown/") ? ["*", "{ default }"] : ["*"];
    writeFileSync(
      join(site, `${name}.d.ts`),
      exported.map((what) => `export ${what} from "./types/${source}.js";\n`).join(""),
    );
  }
  copyFileSync("www/react.d.ts", join(site, "react.d.ts"));
  writeFileSync(join(site, "react.js"), "");
}

/** Gives every file the release's hash, which is of them all. `engine/release.ts` says why. */
function stampRelease(names) {
  const hash = names.reduce((hash, name) => hash.update(read(name)), createHash("sha256"));
  const release = hash.digest("hex").slice(0, UNSTAMPED.length);
  const rewrite = (name, change) => writeFileSync(join(site, name), change(read(name).toString()));
  for (const name of names) {
    if (name.endsWith(".js")) rewrite(name, (text) => `${text.replaceAll(UNSTAMPED, release)}// ${release}\n`);
    if (name.endsWith(".html"))
      rewrite(name, (text) => text.replace(/((?:src|href)="[\w-]+\.(?:js|css))"/g, `$1?v=${release}"`));
    // A custom section: its id, its length, and its name's length.
    const section = Buffer.from(`\0${String.fromCharCode(8 + release.length, 7)}release${release}`);
    if (name.endsWith(".wasm")) appendFileSync(join(site, name), section);
  }
  return release;
}

/** The service worker's text changes with the release, which is how a browser learns of a new one. */
function bundleServiceWorker(files, release) {
  const define = { FILES: JSON.stringify(files), RELEASE: `"${release}"` };
  return bundle({ offline: "www/src/site/page/offline/worker.ts" }, { format: "iife", define });
}

/** The element as one classic script, with its other files inside it. */
function bundleStandalone(release) {
  const names = readdirSync(site).filter((name) => /^quadlife-(?!worker|helper).*\.js$/.test(name));
  const carried = {
    scripts: Object.fromEntries(names.map((name) => [name, read(name).toString()])),
    wasm: gzipSync(read("quadlife-engine_bg.wasm"), { level: 9 }).toString("base64"),
  };
  const carrying = {
    name: "carrying",
    setup: (bundler) =>
      bundler.onResolve({ filter: /\/supply$/ }, () => ({ path: resolve("www/src/element/standalone.ts") })),
  };
  return bundle(
    { "quadlife-standalone": "www/src/element/index.ts" },
    {
      format: "iife",
      globalName: "Quadlife",
      banner: { js: "// quadlife-standalone.js" },
      plugins: [styleText, carrying],
      define: { RELEASE: `"${release}"`, CARRIED: JSON.stringify(carried) },
    },
  );
}

/** resvg can be started only by waiting. This adds a way that needs none, from the same parts. */
const resvgAtOnce = {
  name: "resvg-at-once",
  setup(bundler) {
    const start = `export function initWasmSync(bytes) {
      const module = new WebAssembly.Module(bytes);
      __wbg_finalize_init(new WebAssembly.Instance(module, __wbg_get_imports()), module);
      initialized = true;
    }`;
    bundler.onLoad({ filter: /resvg-wasm.index\.mjs$/ }, ({ path }) => ({
      contents: `${readFileSync(path)}\n${start}`,
    }));
  },
};

/** What only a site's build runs. Their shared code, the rasteriser and its font go in `node/`, which no reader fetches. */
async function bundleForNode(release) {
  const fonts = ["latin", "latin-ext", "greek", "cyrillic"].map((script) => `inter-${script}-600-normal.woff2`);
  const entries = Object.entries({ ...FOR_NODE, figures: "node/figures/index" });
  await bundle(Object.fromEntries(entries.map(([name, source]) => [name, `www/src/${source}.ts`])), {
    plugins: [resvgAtOnce],
    platform: "node",
    splitting: true,
    minify: false,
    chunkNames: "node/[hash]",
    define: { RELEASE: `"${release}"`, FONT_FILES: JSON.stringify(fonts) },
  });
  const copy = (from, name) => copyFileSync(from, join(site, "node", name));
  for (const name of fonts) copy(`node_modules/@fontsource/inter/files/${name}`, name);
  copy("node_modules/@fontsource/inter/LICENSE", "LICENSE-Inter");
  copy("node_modules/@resvg/resvg-wasm/index_bg.wasm", "resvg.wasm");
  for (const name of ["parse5", "entities"]) copy(`node_modules/${name}/LICENSE`, `LICENSE-${name}`);
  copy("www/src/node/render/NOTICE", "NOTICE");
}

await generate(site);
await bundle({
  quadlife: "www/src/element/index.ts",
  "quadlife-worker": "www/src/worker/builds/embed.ts",
  "quadlife-figure": "www/src/element/on-demand/figure/index.ts",
  "quadlife-guest": "www/src/element/on-demand/guest.ts",
  "quadlife-full-worker": "www/src/worker/builds/full.ts",
  "quadlife-helper": "www/src/shared/engine/helper.ts",
  "quadlife-inspector": "www/src/element/on-demand/inspector/index.ts",
  "quadlife-slow": "www/src/element/on-demand/slow/index.ts",
  "quadlife-tray": "www/src/element/on-demand/tray/index.ts",
  "quadlife-far": "www/src/element/on-demand/far/index.ts",
  "quadlife-race": "www/src/element/on-demand/race/index.ts",
  engine: "www/src/shared/engine/index.ts",
  embed: "www/src/site/embed/index.ts",
  algorithms: "www/src/site/guide/index.ts",
  page: "www/src/site/page/index.ts",
  "page-worker": "www/src/worker/builds/studio.ts",
});
await bundle(
  {
    page: "www/styles/page.css",
    algorithms: "www/styles/guide.css",
    embed: "www/styles/embed.css",
    manual: "www/styles/manual.css",
  },
  { plugins: [] },
);
["quadlife.js", "engine.js", "quadlife-helper.js"].forEach(keepImportsFromBundlers);
writeTypes();
const files = readdirSync(site)
  .filter((name) => /\.(html|js|css|wasm|svg)$/.test(name))
  .sort();
const release = stampRelease(files);
await bundleServiceWorker(files, release);
await bundleStandalone(release);
await bundleForNode(release);
await writeManual(site);
writeSourcePages(site);
