import { readFileSync } from "node:fs";

const REFERENCE = ["README.md", "docs/embedding.md", "docs/figures.md", "docs/slow-motion.md", "docs/engine.md"];

/** The manual's fenced examples in one language. */
export function examples(language, pages = REFERENCE) {
  const fenced = new RegExp(`^\`\`\`${language}(?: live)?\\n(.*?)^\`\`\``, "gms");
  return pages.flatMap((page) => [...readFileSync(page, "utf8").matchAll(fenced)].map(([, code]) => code));
}

/** The recipe whose first line names this file. */
export function recipe(file) {
  return examples("js", ["docs/recipes.md"]).find((code) => code.startsWith(`// ${file}\n`));
}
