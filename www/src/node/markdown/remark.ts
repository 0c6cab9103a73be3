// `quadlife/remark`.

import { markupOf, type Tag } from "../../shared/snippet/markup";
import type { FenceOptions } from "../render/types";
import { fenceTag } from "./fence";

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

/** As a node of hast, the tree that remark's hosts make their HTML or their JSX from. */
function hastOf({ name, attributes, children = [] }: Tag): object {
  // React runs a script that comes with a later page only if it is `async`, and drops a flag whose value is empty.
  const all = name === "script" ? [...attributes, ["async", ""]] : attributes;
  const properties = Object.fromEntries(all.map(([name, value]) => [name, value || true]));
  return { type: "element", tagName: name, properties, children: children.map(hastOf) };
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
      const tag = fenceTag(fence, { ...options, script: i === 0 ? options?.script : undefined }, warn);
      // A host that goes on to hast takes `data`. One that writes Markdown again takes the child.
      const data = {
        hName: tag.name,
        hProperties: Object.fromEntries(tag.attributes),
        hChildren: tag.children?.map(hastOf),
      };
      const children = [{ type: "html", value: markupOf(tag) }];
      Object.assign(node, { type: "paragraph", data, children, value: undefined, lang: undefined, meta: undefined });
    });
  };
}
