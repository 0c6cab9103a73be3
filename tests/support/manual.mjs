import { readFileSync } from "node:fs";

/** The manual's fenced examples in one language. */
export function examples(language) {
  const pages = ["README.md", "docs/embedding.md", "docs/figures.md", "docs/engine.md"];
  const fenced = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms");
  return pages.flatMap((page) => [...readFileSync(page, "utf8").matchAll(fenced)].map(([, code]) => code));
}
