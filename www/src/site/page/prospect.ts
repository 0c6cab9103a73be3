// What would come of the cells that are being arranged. The worker keeps the cells, and paints them.

import { inquire } from "../../element/controller/inquire";
import { html, setText } from "../../element/dom";
import { messageOf, sentence } from "../../shared/protocol/errors";
import type { Editing } from "./editing";
import type { Studio } from "./studio";

/** In milliseconds. Nothing is worked out for a place that the pointer only passes through. */
const LINGER = 60;

/** On a fuller board, making the copy to work on would hold up the pointer. */
const MOST_CELLS = 50_000n;

export function prospectLine(studio: Studio, editing: Editing): HTMLElement {
  const { controller } = studio;
  const line = html("p", { class: "prospect", role: "status", hidden: true });
  let [asked, commands] = ["", 0];

  const look = async (key: string): Promise<void> => {
    try {
      const found = await inquire(controller, ["prospect", editing.heldAt], () => key !== asked);
      if (!found) return;
      setText(line, found.summary);
      controller.redraw();
    } catch (error) {
      if (key === asked) setText(line, sentence(messageOf(error)));
    }
  };

  const update = (): void => {
    const [{ status }, { state }, at] = [controller, controller, editing.heldAt];
    const isArranging = status?.tools?.held ? at !== null : status?.tools?.isFloating;
    const isWanted = isArranging && state.is === "paused" && status && status.population <= MOST_CELLS;
    const key = isWanted ? [commands, status.generation, at?.x, at?.y].join() : "";
    if (key === asked) return;
    asked = key;
    line.hidden = !isWanted;
    setText(line, "…");
    if (isWanted) setTimeout(() => key === asked && look(key), LINGER);
  };

  controller.events.on("status", () => commands++);
  controller.events.on("state", update);
  studio.onStatus(update);
  return line;
}
