// `data-life-show`: a number in a sentence that follows its board.

import type { Controller } from "../../controller/controller";
import { setText } from "../../dom";
import { grouped } from "../../numbers";

/** `undefined` leaves the author's own text where it is. */
function figureOf({ frame }: Controller, name: string): unknown {
  if (!frame) return undefined;
  const { generation, population, rule, working: engine, counters, inspection } = frame;
  const told = inspection && {
    title: inspection.title,
    text: inspection.verdict,
    ...Object.fromEntries(inspection.rows),
  };
  const values: Record<string, unknown> = { ...told, ...counters, generation, population, rule, engine };
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

export function quote(controller: Controller, element: Element): void {
  const value = figureOf(controller, element.getAttribute("data-life-show")?.trim() ?? "");
  if (value !== undefined) setText(element, typeof value === "string" ? value : grouped(value as number | bigint));
}
