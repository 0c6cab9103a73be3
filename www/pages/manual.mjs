// manual/NAME.html: the README and docs/, through our own plug-in, so that their examples are live.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import MarkdownIt from "markdown-it";
import { page } from "./page.mjs";

/** As GitHub makes it, so that a link works in both places. */
function idOf(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

/** `null` for a file of the repository that is not on the site. */
function addressOf(link) {
  const [path, fragment] = link.split(/(?=#)/);
  if (/^(https?:|#)/.test(link)) return link;
  if (path.startsWith("../dist/")) return link.replace("dist/", "");
  if (!/\.(md|png)$/.test(path) || path.includes("examples/")) return null;
  return basename(path).replace("README", "index").replace(/md$/, "html").toLowerCase() + (fragment ?? "");
}

function forTheSite(markdown) {
  markdown.core.ruler.push("site", ({ tokens }) => {
    for (const [i, token] of tokens.entries()) {
      if (token.type === "heading_open") token.attrSet("id", idOf(tokens[i + 1].content));
      // A table or a listing may scroll, so the keyboard must be able to reach it.
      if (token.type === "table_open") token.attrSet("tabindex", "0");
      for (const [at, child] of (token.children ?? []).entries()) {
        const name = { link_open: "href", image: "src" }[child.type];
        const address = name && addressOf(child.attrGet(name));
        if (address?.endsWith(".js")) child.attrSet("download", "");
        if (address) child.attrSet(name, address);
        else if (name) child.hidden = token.children.slice(at).find(({ type }) => type === "link_close").hidden = true;
      }
    }
  });
  const listing = markdown.renderer.rules.fence;
  /** A fence that is marked `live` is followed by what it makes. */
  markdown.renderer.rules.fence = (tokens, at, ...rest) => {
    const [{ info, content }, code] = [tokens[at], listing(tokens, at, ...rest).replace("<pre>", '<pre tabindex="0">')];
    if (!/ live$/.test(info)) return code;
    const made = info.startsWith("html") ? content.replaceAll("/quadlife/", "../") : markdown.render(content);
    return `${code}<div class="example">${made}</div>`;
  };
}

export async function writeManual(site) {
  const folder = join(site, "manual");
  const { default: life } = await import(pathToFileURL(resolve(site, "markdown-it.js")));
  const pictures = { folder, url: "." };
  const markdown = new MarkdownIt({ html: true }).use(life, { pictures, dark: true, width: 760 }).use(forTheSite);
  mkdirSync(folder);
  for (const file of ["README.md", "CHANGELOG.md", ...readdirSync("docs").map((name) => `docs/${name}`)]) {
    const target = join(folder, addressOf(file));
    if (!file.endsWith(".md")) {
      copyFileSync(file, target);
      continue;
    }
    const text = readFileSync(file, "utf8");
    const body = markdown.render(text, { path: file });
    const head = body.includes("<quad-life") ? '<script type="module" src="../quadlife.js"></script>' : "";
    writeFileSync(target, page({ title: /^# (.*)/.exec(text)[1], body, head }));
  }
}
