// What the board or the selection does, and what it is made of.

import { html, setText, textButton } from "../../../element/dom";
import { grouped } from "../../../element/numbers";
import { FIRST_LOOK } from "../../../generated/tables";
import type { Analysis, Census } from "../../../generated/types";
import { lifeError } from "../../../shared/protocol/errors";
import { Asker } from "../asker";
import { nextSoup } from "../soups";
import type { Studio } from "../studio";
import type { Timing } from "../timing";
import { CensusTable } from "./census";
import { choice, field, row, section, troubleLine } from "./panel";
import { SearchDrawer } from "./search";

function facts({ summary, rows }: Analysis, generation: bigint): Node[] {
  const all: Analysis["rows"] = [...rows, ["asked at", `generation ${grouped(generation)}`]];
  const pairs = all.map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value)));
  return [html("p", { class: "summary" }, summary), html("dl", { class: "facts" }, ...pairs)];
}

/** It outlasts its sheet, so that a search and a walk through a census can be taken up again. */
export class AnalysePanel {
  readonly #census: CensusTable;
  readonly #search: SearchDrawer;

  constructor(
    private readonly studio: Studio,
    timing: Timing,
  ) {
    [this.#census, this.#search] = [new CensusTable(studio, timing), new SearchDrawer(studio)];
  }

  content(close: () => void, closed: AbortSignal): Node[] {
    const [{ studio }, { controller }] = [this, this.studio];
    const [asker, { line, attempt }] = [new Asker(controller, closed), troubleLine()];
    const [answer, table] = [html("div", { role: "status" }), html("div", { class: "census" })];
    // A selection that a row of the census has made is not what the next question is about.
    const hasChoice = Boolean(studio.tools?.selection);
    let [isWhole, within] = [!hasChoice || this.#census.isVisiting, BigInt(FIRST_LOOK)];

    const analyse = async (): Promise<Analysis | null> => {
      const generation = await controller.read(async () => controller.status?.generation ?? 0n);
      const found = await asker.ask("Analysing", "analyse", isWhole, within);
      if (found) answer.replaceChildren(...facts(found, generation));
      further.hidden = found?.isProved ?? false;
      setText(further, found ? "Look further" : "Analyse");
      return found;
    };
    const count = async (): Promise<Census | null> => {
      await controller.pause();
      const found = await asker.ask("Counting", "census", isWhole);
      if (found) table.replaceChildren(...this.#census.show(found, close));
      return found;
    };
    const start = async (): Promise<void> => {
      for (const part of [answer, table]) part.replaceChildren();
      [within, settle.hidden, further.hidden] = [BigInt(FIRST_LOOK), !isWhole, true];
      const found = await analyse();
      const isAsh = found?.kind === "settles" && found.generations === 0;
      // The census is a side dish here. In a rule that has none, asking for it says why.
      if (isAsh && !controller.isPlaying) await Promise.allSettled([count()]);
    };
    const lookFurther = (): Promise<unknown> => {
      if (answer.hasChildNodes() && within < 10n ** 15n) within *= 10n;
      return analyse();
    };
    const runUntilSettled = async (): Promise<void> => {
      await controller.pause();
      const found = await analyse();
      if (!found) return;
      if (!found.isProved)
        throw lifeError("argument", "it was not seen to settle: look further, or count what is there now");
      const end = found.settlesAt ?? found.diesAt;
      if (end !== null && (await controller.goto(() => end)) !== end) return;
      const ash = (await count())?.withoutShips;
      if (ash && !controller.viewpoint.isPlaced) studio.flyTo(ash);
    };

    const further = textButton("Look further", "Look at ten times as many generations", () => attempt(lookFurther));
    const settle = textButton(
      "Run until settled",
      "Go to where it settles, and count what is left",
      () => attempt(runUntilSettled),
      {
        class: "primary",
      },
    );
    const subject = choice(
      { selection: "The selection, alone", board: "The whole board" },
      isWhole ? "board" : "selection",
      (value) => {
        isWhole = value === "board";
        attempt(start);
      },
    );
    const another = (): void => {
      close();
      nextSoup(studio);
    };
    attempt(start);
    return [
      ...(hasChoice ? [row(field("Of", subject))] : []),
      html("section", {}, answer, asker.element, line, row(further)),
      section(
        "Census",
        row(
          settle,
          textButton("Count now", "Count the objects that are there now", () => attempt(count)),
          textButton("Next soup", "Open the soup with the next seed (N)", another, {
            hidden: !/^Soup \d+$/.test(studio.name),
          }),
        ),
        table,
      ),
      this.#search.content(close, closed),
    ];
  }
}
