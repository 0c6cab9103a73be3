// A picture for each board that the reader has not come to, in case the post is printed.
//
// They are made one at a time while the page is idle, each on a board of its own that is then freed. So the elements
// themselves stay unloaded, and send no event.

import { Controller } from "../controller/controller";
import type { Fetch } from "../controller/loader";
import { Queue, settled } from "../controller/queue";
import { NAMES } from "../controller/settings";
import type { Picture } from "./picture";

/** The boards in view come first. */
const HEAD_START = 2500;

/** A preview that takes longer than this, to fetch or to reach its `gen`, is given up. */
const PATIENCE = 2000;

const queue = new Queue();
const waiting = new WeakSet<Picture>();

function idle(): Promise<unknown> {
  // Safari has no idle callback.
  return new Promise((resolve) => (globalThis.requestIdleCallback ?? setTimeout)(resolve));
}

async function draw(model: Controller, fetch: Fetch, isWanted: () => boolean, picture: Picture): Promise<void> {
  const stand = new Controller(model.surroundings, fetch);
  for (const [name, value] of model.settings.pairs(NAMES)) stand.set(name, value);
  Object.assign(stand.viewpoint, { size: model.viewpoint.size, palette: model.viewpoint.palette });
  const timer = setTimeout(() => [stand.loader.cancel(), stand.player.stopRuns()], PATIENCE);
  // It is never visible, so it neither plays nor draws again. Each frame that it sends must still be freed.
  stand.events.on("frame", ({ before }) => before?.picture.close());
  try {
    await stand.ready;
    const { frame } = stand.player;
    const isAtGen = frame?.generation === (stand.stops.gen ?? frame?.generation);
    if (frame && isAtGen && isWanted()) picture.show(frame.picture, stand.viewpoint.size.ratio);
  } finally {
    clearTimeout(timer);
    stand.release(() => false);
  }
}

/** Draws what `model` would show when loaded, if it is still `isWanted` by then. */
export function previewLater(model: Controller, fetch: Fetch, isWanted: () => boolean, picture: Picture): void {
  if (waiting.has(picture) || (navigator as { connection?: { saveData: boolean } }).connection?.saveData) return;
  waiting.add(picture);
  const preview = async (): Promise<void> => {
    waiting.delete(picture);
    if (isWanted()) await idle();
    if (isWanted()) await draw(model, fetch, isWanted, picture);
  };
  // A board that cannot be drawn says why when the reader comes to it.
  setTimeout(() => settled(queue.run(preview)), HEAD_START);
}
