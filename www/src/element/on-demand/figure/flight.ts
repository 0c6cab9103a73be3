// Flying the camera.

import { between, LEAST_ZOOM } from "../../../shared/protocol/camera";
import { generations, lifeError } from "../../../shared/protocol/errors";
import type { Controller } from "../../controller/controller";
import { settled } from "../../controller/queue";
import type { Flight } from "./types";

/** Each board's latest. An earlier one gives way to it. */
const flights = new WeakMap<Controller, object>();

function checked(name: string, value: number | undefined, least = Number.NEGATIVE_INFINITY): number | undefined {
  if (value == null || (Number.isFinite(value) && value >= least)) return value ?? undefined;
  throw lifeError("argument", `${name} must be a number${least < 0 ? "" : least > 0 ? " above 0" : ", 0 or more"}`);
}

/** Resolves when it has arrived and that is drawn, or when the reader or another flight takes the camera. */
export async function fly(board: Controller, flight: Flight): Promise<void> {
  const controller = board.leader ?? board;
  const { viewpoint, settings, surroundings } = controller;
  const [x, y, zoom] = [checked("x", flight.x), checked("y", flight.y), checked("zoom", flight.zoom, LEAST_ZOOM)];
  const [ms = 800, gen] = [checked("ms", flight.ms, 0), flight.gen == null ? null : generations(flight.gen, "gen")];
  flights.set(controller, flight);
  // The run says so if there is no board.
  if (!controller.frame) await settled(controller.ready);
  if (flights.get(controller) !== flight) return;
  const run = gen === null ? null : controller.goto(() => gen);

  const pan = async (): Promise<void> => {
    const from = viewpoint.camera;
    const to = {
      x: x === undefined ? from.x : x + 0.5,
      y: y === undefined ? from.y : y + 0.5,
      zoom: Math.min(zoom ?? from.zoom, 512),
    };
    const isPlaced = (x ?? y) !== undefined;
    if (isPlaced && settings.flag("follow")) controller.set("follow", "false");
    const [began, landed] = [performance.now(), new AbortController()];
    // The reader's own move comes first.
    let isOurs = false;
    controller.events.on("view", (why) => why !== "other" && !isOurs && landed.abort(), landed.signal);
    while (!landed.signal.aborted && flights.get(controller) === flight) {
      const isSudden = ms === 0 || document.hidden || surroundings.prefersReducedMotion();
      const part = isSudden ? 1 : Math.min((performance.now() - began) / ms, 1);
      const camera = part < 1 ? between(from, to, part) : to;
      isOurs = true;
      viewpoint.choose(isPlaced ? camera : { zoom: camera.zoom });
      isOurs = false;
      if (part === 1) break;
      await new Promise<void>((resolve) => surroundings.onNextFrame(resolve));
    }
    landed.abort();
  };
  await Promise.all([run, (x ?? y ?? zoom) !== undefined && pan()]);
  await controller.draw();
}
