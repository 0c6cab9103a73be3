// `quadlife/remark`.

import type { FenceOptions } from "../render/types";
import { fenceMarkup } from "./fence";

export type { FenceOptions };

/** As much of a syntax tree, and of its file, as is used. */
export interface Node {
  type: string;
  lang?: string | null;
  meta?: string | null;
  value?: unknown;
  position?: { start: { line: number } };
  children?: Node[];
}

export interface File {
  path?: string;
  message?(text: string, place: { line: number; column: number }): unknown;
}

function fencesIn(node: Node): Node[] {
  return node.type === "code" && node.lang === "life" ? [node] : (node.children ?? []).flatMap(fencesIn);
}

export default function life(options?: FenceOptions | null): (tree: Node, file?: File) => void {
  return (tree, file) => {
    const warn = (text: string, line: number): unknown => file?.message?.(text, { line, column: 1 });
    fencesIn(tree).forEach((node, i) => {
      const fence = {
        info: node.meta ?? "",
        text: String(node.value),
        line: node.position?.start.line ?? 1,
        path: file?.path,
      };
      const value = fenceMarkup(fence, { ...options, script: i === 0 ? options?.script : undefined }, warn);
      Object.assign(node, { type: "html", value, lang: undefined, meta: undefined });
    });
  };
}
