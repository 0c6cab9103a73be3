// `quadlife/markdown-it`.

import type { FenceOptions } from "../render/types";
import { fenceMarkup } from "./fence";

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

/** Eleventy gives the first, and VitePress the second. */
type Env = { page?: { inputPath?: string }; path?: string } | undefined;

export default function life(markdown: MarkdownIt, options: FenceOptions = {}): void {
  markdown.core.ruler.push("life", ({ tokens, env }) => {
    const path = (env as Env)?.page?.inputPath ?? (env as Env)?.path;
    const warn = (text: string, line: number): void => console.warn(`${path ?? "quadlife"}, line ${line}: ${text}`);
    const fences = tokens.filter(({ type, info }) => type === "fence" && /^\s*life(\s|$)/.test(info));
    fences.forEach((token, i) => {
      const info = markdown.utils.unescapeAll(token.info).replace("life", "");
      const fence = { info, text: token.content, line: (token.map?.[0] ?? 0) + 1, path };
      const markup = fenceMarkup(fence, { ...options, script: i === 0 ? options.script : undefined }, warn);
      Object.assign(token, { type: "html_block", content: `${markup}\n` });
    });
  });
}
