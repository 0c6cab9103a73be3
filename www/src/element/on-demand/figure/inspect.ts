import { lifeError } from "../../../shared/protocol/errors";
import type { Controller } from "../../controller/controller";
import type { Inspected } from "./types";

/** It leaves the inspector itself where it is. */
export async function inspect(controller: Controller, x: number, y: number): Promise<Inspected> {
  if (!Number.isInteger(x) || !Number.isInteger(y)) throw lifeError("argument", "x and y must be whole numbers");
  const found = await controller.read((call) => {
    const shot = controller.shot();
    return call("inspect", {
      ...shot,
      look: { ...shot.look, overlay: shot.look.overlay ?? "neighbours", probe: { x, y } },
    });
  });
  if (!found) throw lifeError("argument", controller.status?.overlayFault ?? "this board's overlay has no inspector");
  return { title: found.title, text: found.verdict, rows: found.rows };
}
