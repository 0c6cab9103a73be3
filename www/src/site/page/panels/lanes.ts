// Every way for a ship to hit what is ahead of it.

import { html, textButton } from "../../../element/dom";
import type { Lane, Lanes } from "../../../generated/types";
import { Asker } from "../asker";
import type { Editing } from "../editing";
import type { Studio } from "../studio";
import { troubleLine } from "./panel";

function grid(lanes: Lanes, choose: (lane: Lane, phase: number) => void): HTMLElement {
  const rowOf = (lane: Lane): HTMLElement => {
    const shift = lane.offset.x + lane.offset.y;
    const cells = lane.phases.map(({ summary, brief, isClean, isMiss }, phase) => {
      const look = { class: isClean ? "clean" : isMiss ? "soft" : null };
      return html(
        "td",
        {},
        textButton(brief, summary, () => choose(lane, phase), look),
      );
    });
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, `${lane.offset.y ? "y" : "x"}${shift < 0 ? "" : "+"}${shift}`),
      ...cells,
    );
  };
  const length = Math.max(...lanes.map(({ phases }) => phases.length));
  const phases = Array.from({ length }, (_, phase) => html("th", { scope: "col" }, `+${phase}`));
  const head = html("tr", {}, html("th", { scope: "col" }, "Lane"), ...phases);
  return html(
    "div",
    { class: "lanes" },
    html("table", {}, html("thead", {}, head), html("tbody", {}, ...lanes.map(rowOf))),
  );
}

export function lanesPanel(studio: Studio, editing: Editing, close: () => void, closed: AbortSignal): Node[] {
  const [{ controller }, at] = [studio, editing.heldAt];
  const [asker, { line, attempt }] = [new Asker(controller, closed), troubleLine()];
  const choose = ({ offset }: Lane, phase: number): void => {
    close();
    controller.notice.reportIfFails(controller.edit({ aim: { at: at ?? undefined, offset, phase } }));
  };
  const advice =
    "A row moves the ship sideways, and a column advances it. Clean outcomes are in bold. Press one to put the ship there.";
  attempt(async () => {
    await controller.pause();
    const lanes = await asker.ask("Trying each lane", "lanes", at);
    if (lanes) line.after(html("p", { class: "soft" }, advice), grid(lanes, choose));
    else close();
  });
  return [asker.element, line];
}
