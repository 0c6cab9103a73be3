// The soup search: its form, and what it has found so far.

import { html, setText, textButton } from "../../../element/dom";
import { brief, grouped } from "../../../element/numbers";
import type { Find, Findings, Replay } from "../../../generated/types";
import { Searcher } from "../searcher";
import { soupFields } from "../soups";
import type { Studio } from "../studio";
import { described } from "./objects";
import { drawer, form, section, troubleLine } from "./panel";

/** In milliseconds. */
const BETWEEN_UPDATES = 500;

const MOST_ROWS = 100;

/** A row that links to a soup. */
interface Entry {
  key: string;
  content(): (Node | string)[];
  figure: string;
  soup: Replay;
}

/** Rows stay as they are between updates, so that they keep their pictures and can be pressed. */
class SoupList {
  readonly element: HTMLElement;
  readonly #list: HTMLElement;
  #rows = new Map<string, HTMLElement>();

  constructor(title: string) {
    this.#list = html("ul", { class: "objects", "aria-label": title });
    this.element = section(title, this.#list);
    this.element.hidden = true;
  }

  show(entries: Entry[]): void {
    const rows = entries.map(({ key, content, figure, soup }): [string, HTMLElement] => {
      const row = this.#rows.get(key) ?? html("li", {}, html("a", {}, ...content(), " ", html("i")));
      Object.assign(row.firstChild as Node, { href: `#${soup.fragment}`, title: `Play soup ${soup.seed}` });
      setText(row.querySelector("i") as Element, figure);
      return [key, row];
    });
    const before = this.#rows;
    this.#rows = new Map(rows);
    for (const [key, row] of before) if (!this.#rows.has(key)) row.remove();
    rows.forEach(
      ([, row], i) =>
        void (this.#list.children[i] !== row && this.#list.insertBefore(row, this.#list.children[i] ?? null)),
    );
    this.element.hidden = rows.length === 0;
  }
}

export class SearchDrawer {
  readonly #lists = {
    longest: new SoupList("Longest lived"),
    rare: new SoupList("Rare finds"),
    all: new SoupList("All finds"),
  };
  readonly #tally = html("p", { class: "soft" });
  readonly #trouble = troubleLine();
  readonly #toggle = textButton(
    "Stop",
    "Stop the search, or go on with it",
    () => (this.#running ? this.#stop() : this.#run()),
    { hidden: true },
  );
  readonly #element: HTMLElement;
  #searcher: Searcher | null = null;
  #running: AbortController | null = null;

  constructor(private readonly studio: Studio) {
    const { fields, read } = soupFields({ width: 16, height: 16, density: 0.5 }, 64);
    const start = (): void => {
      const [recipe, seed] = read();
      this.#stop();
      this.#searcher = new Searcher(recipe, studio.rule, seed);
      this.#run();
    };
    const search = html(
      "button",
      { title: "Run soups in the board's rule on every core, from this seed on" },
      "Search",
    );
    const lists = Object.values(this.#lists).map(({ element }) => element);
    this.#element = drawer(
      "Search soups",
      form(start, ...fields, search, this.#toggle),
      this.#trouble.line,
      this.#tally,
      ...lists,
    );
  }

  /** The search stops when the sheet closes, so that it never runs unseen. */
  content(close: () => void, closed: AbortSignal): HTMLElement {
    closed.addEventListener("abort", () => this.#stop());
    this.#element.addEventListener("click", ({ target }) => (target as Element).closest("a") && close(), {
      signal: closed,
    });
    return this.#element;
  }

  #stop(): void {
    this.#running?.abort();
    this.#running = null;
    setText(this.#toggle, "Go on");
  }

  async #run(): Promise<void> {
    const [searcher, running] = [this.#searcher as Searcher, new AbortController()];
    this.#running = running;
    setText(this.#toggle, "Stop");
    this.#toggle.hidden = false;
    const watch = async (): Promise<void> => {
      for (let isLast = false; !isLast; await new Promise((resolve) => setTimeout(resolve, BETWEEN_UPDATES))) {
        isLast = running.signal.aborted;
        const findings = await searcher.findings(this.studio.controller);
        if (searcher === this.#searcher) this.#show(searcher, findings);
      }
    };
    await this.#trouble.attempt(() => Promise.all([searcher.run(running.signal), watch()]));
    if (this.#running !== running) return;
    // Only a failure ends it like this, and going on would meet that again.
    this.#stop();
    this.#toggle.hidden = true;
  }

  #show({ rule, threads, seconds }: Searcher, { soups, finds, rare, longest }: Findings): void {
    const rate = `${brief(Number(soups) / (seconds || 1))} a second on ${threads} thread${threads > 1 ? "s" : ""}`;
    setText(this.#tally, soups > 0n ? `${grouped(soups)} soups in ${rule}, ${rate}. Each row plays one.` : "");
    const found = (find: Find): Entry => ({
      key: find.apgcode ?? find.name ?? "",
      content: () => described(this.studio.controller, find),
      figure: grouped(find.count),
      soup: find.soup,
    });
    const lived = ([lifespan, soup]: Findings["longest"][number]): Entry => ({
      key: String(soup.seed),
      content: () => [html("span", {}, html("b", {}, `Soup ${soup.seed}`))],
      figure: `settles at ${lifespan}`,
      soup,
    });
    this.#lists.longest.show(longest.map(lived));
    this.#lists.rare.show(rare.map(found));
    this.#lists.all.show(finds.slice(0, MOST_ROWS).map(found));
  }
}
