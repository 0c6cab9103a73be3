// `data-life-show`: a number in a sentence that follows its board.

import type { Controller } from "../../controller/controller";
import { setText } from "../../dom";
import { grouped } from "../../numbers";
import { warnOnce } from "../../typos";

/** `undefined` leaves the author's own text where it is. */
function figureOf({ frame, substeps }: Controller, name: string): unknown {
  if (!frame) return undefined;
  const { generation, population, rule, working: engine, counters, inspection } = frame;
  const told = inspection && {
    title: inspection.title,
    text: inspection.verdict,
    ...Object.fromEntries(inspection.rows),
  };
  const values: Record<string, unknown> = {
    ...told,
    ...counters,
    generation,
    population,
    rule,
    engine,
    substep: substeps.index,
  };
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

export function quote(controller: Controller, element: Element): void {
  const [name, { frame, settings }] = [element.getAttribute("data-life-show")?.trim() ?? "", controller];
  const value = figureOf(controller, name);
  // From too far off, an inspector has nothing to say.
  if (value === undefined && frame && (frame.inspection || !settings.overlay))
    warnOnce(element, `data-life-show has nothing called “${name.slice(0, 40)}”`);
  if (value !== undefined) setText(element, typeof value === "string" ? value : grouped(value as number | bigint));
}
