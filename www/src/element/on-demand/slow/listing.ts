// The function that does a substep, with its line lit.

import { LISTINGS } from "../../../generated/listings";
import type { Substep } from "../../../generated/types";
import { download } from "../../../shared/engine/download";
import type { EngineDefinition } from "../../../shared/guest/types";
import { html, setText } from "../../dom";

type Lines = readonly (readonly [number: number, text: string])[];

/** An author's module is listed only this far. */
const MOST_LINES = 2000;

async function linesOf({ code, src }: EngineDefinition): Promise<Lines> {
  // A module that cannot be read again still runs, and only its listing is missing.
  const text =
    code ??
    (await download(src).then(
      (bytes) => new TextDecoder().decode(bytes),
      () => "",
    ));
  return text ? text.split("\n", MOST_LINES).map((line, i) => [i + 1, line] as const) : [];
}

export class Listing {
  readonly #name = html("small");
  readonly #list = html("ol", { tabindex: 0, "aria-label": "Source code" });
  readonly element = html("div", { class: "listing", part: "listing" }, this.#list, this.#name);
  #lines: Lines = [];
  #author: { source: EngineDefinition; lines: Promise<Lines> } | null = null;
  #latest: Substep | undefined;

  constructor(private readonly sourceOfEngine: (name: string) => EngineDefinition | undefined) {}

  async show(engine: string, substep: Substep | undefined): Promise<void> {
    if (substep && substep === this.#latest) return;
    this.#latest = substep;
    if (!substep) return this.#light("", [], 0);
    const [{ file, line }, source] = [substep.source, this.sourceOfEngine(engine)];
    if (!source) {
      const isIt = ({ file: its, lines }: (typeof LISTINGS)[number]): boolean =>
        its === file && lines.some(([number]) => number === line);
      return this.#light(file.replace(/.*engines\//, ""), LISTINGS.find(isIt)?.lines ?? [], line);
    }
    if (this.#author?.source !== source) this.#author = { source, lines: linesOf(source) };
    const lines = await this.#author.lines;
    const quotesKind = ([, text]: Lines[number]): boolean => text.split(/["'`]/).includes(substep.kind);
    if (substep === this.#latest) this.#light(engine, lines, line || (lines.find(quotesKind)?.[0] ?? 0));
  }

  #light(name: string, lines: Lines, line: number): void {
    const list = this.#list;
    setText(this.#name, name);
    if (lines !== this.#lines) {
      const item = ([number, text]: Lines[number]): HTMLElement =>
        html("li", { "data-line": number, class: /^\s*\/\//.test(text) && "remark" }, text);
      list.replaceChildren(...lines.map(item));
      this.#lines = lines;
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const lit = list.querySelector<HTMLElement>(`[data-line="${line}"]`);
    if (!lit) return;
    lit.setAttribute("aria-current", "step");
    // `scrollIntoView` would move the article too.
    const [above, room] = [lit.offsetTop - list.scrollTop, list.clientHeight - lit.offsetHeight];
    if (above < 0.2 * room || above > 0.8 * room) list.scrollTop = lit.offsetTop - room / 2;
  }
}
