import life from "quadlife/markdown-it";

const SITE = process.env.SITE ?? "http://localhost:8080";

/** @param {import("@11ty/eleventy").UserConfig} eleventy */
export default function (eleventy) {
  const pictures = { folder: "_site/figures", url: `${SITE}/figures` };
  eleventy.amendLibrary("md", (markdown) =>
    markdown.use(life, { script: "/quadlife/quadlife.js", pictures, dark: true }),
  );
  eleventy.addPassthroughCopy({ "node_modules/quadlife/dist/quadlife*.{js,wasm}": "quadlife" });
  eleventy.addPassthroughCopy("style.css");
  eleventy.addGlobalData("site", SITE);
  eleventy.ignores.add("README.md");
}
