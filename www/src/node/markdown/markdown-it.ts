// `quadlife/markdown-it`.

import { markupOf, type Tag } from "../../shared/snippet/markup";
import type { FenceOptions } from "../render/types";
import { fenceTag } from "./fence";

export type { FenceOptions };

interface Token {
  type: string;
  info: string;
  content: string;
  map: [number, number] | null;
}

/** As much of markdown-it as is used. */
export interface MarkdownIt {
  core: { ruler: { push(name: string, rule: (state: { tokens: Token[]; env: unknown }) => void): void } };
  utils: { unescapeAll(text: string): string };
}

/** Eleventy gives `page`, and VitePress `path`. A host that makes a Vue component of each post gives `sfcBlocks`. */
type Env = { page?: { inputPath?: string }; path?: string; sfcBlocks?: unknown } | undefined;

/** Vue drops a `script` unless it is written as a `component`, and leaves an element that it does not know alone under `v-pre`. */
function forVue({ children = [], ...wrapper }: Tag): Tag {
  const changed = ({ name, attributes, ...rest }: Tag): Tag =>
    name === "script"
      ? { name: "component", attributes: [["is", name], ...attributes] }
      : { name, attributes: [["v-pre", ""], ...attributes], ...rest };
  return { ...wrapper, children: children.map(changed) };
}

export default function life(markdown: MarkdownIt, options: FenceOptions = {}): void {
  markdown.core.ruler.push("life", ({ tokens, env }) => {
    const path = (env as Env)?.page?.inputPath ?? (env as Env)?.path;
    const warn = (text: string, line: number): void => console.warn(`${path ?? "quadlife"}, line ${line}: ${text}`);
    const fences = tokens.filter(({ type, info }) => type === "fence" && /^\s*life(\s|$)/.test(info));
    fences.forEach((token, i) => {
      const info = markdown.utils.unescapeAll(token.info).replace("life", "");
      const fence = { info, text: token.content, line: (token.map?.[0] ?? 0) + 1, path };
      const tag = fenceTag(fence, { ...options, script: i === 0 ? options.script : undefined }, warn);
      Object.assign(token, {
        type: "html_block",
        content: `${markupOf((env as Env)?.sfcBlocks ? forVue(tag) : tag)}\n`,
      });
    });
  });
}
