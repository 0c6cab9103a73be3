// quadlife-worker.js: what a plain embed runs.

import instantiate, { Board, Pattern, parseGeneration } from "../engine/glue/quadlife-slim";
import { start } from "./serve";
import { Session } from "./session";

export const { serveOn } = start({
  glue: { Board, Pattern, parseGeneration },
  instantiate,
  session: (runtime) => new Session(runtime),
});
