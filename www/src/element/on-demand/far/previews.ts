// A picture for each board that the reader has not come to, in case the post is printed.
//
// They are made one at a time while the page is idle, each on a board of its own that is then freed. So the elements
// themselves stay unloaded, and send no event.

import type { Controller } from "../../controller/controller";
import { Queue } from "../../controller/queue";
import { NAMES } from "../../controller/settings";

/** A preview that takes longer than this, to fetch or to reach its `gen`, is given up. */
const PATIENCE = 2000;

type Show = (picture: ImageBitmap, ratio: number) => void;

const queue = new Queue();

function idle(): Promise<unknown> {
  // Safari has no idle callback.
  return new Promise((resolve) => (globalThis.requestIdleCallback ?? setTimeout)(resolve));
}

async function draw(model: Controller, stand: Controller, isWanted: () => boolean, show: Show): Promise<void> {
  const { size, palette, marks } = model.viewpoint;
  for (const [name, value] of model.settings.pairs(NAMES)) stand.set(name, value);
  Object.assign(stand.viewpoint, { size, palette, marks });
  const timer = setTimeout(() => stand.cancelLoad(), PATIENCE);
  // It is never visible, so it neither plays nor draws again. Each frame that it sends must still be freed.
  stand.events.on("frame", ({ before }) => before?.picture.close());
  try {
    await stand.ready;
    const { frame } = stand;
    const isAtGen = frame?.generation === (stand.stops.gen ?? frame?.generation);
    if (frame && isAtGen && isWanted()) show(frame.picture, stand.viewpoint.size.ratio);
  } finally {
    clearTimeout(timer);
    stand.release(() => false);
  }
}

/** Has `stand` draw what `model` would show when loaded, if it is still `isWanted` by then. */
export function preview(model: Controller, stand: Controller, isWanted: () => boolean, show: Show): Promise<void> {
  return queue.run(async () => {
    if (isWanted()) await idle();
    if (isWanted()) await draw(model, stand, isWanted, show);
  });
}
