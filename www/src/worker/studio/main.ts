// page-worker.js: what the page runs.

import instantiate, { Board, Pattern, parseFragment, parseGeneration } from "../../engine/glue/quadlife-studio";
import { start } from "../serve";
import { StudioSession } from "./session";

const glue = { Board, Pattern, parseFragment, parseGeneration };

export const { serveOn } = start({ glue, instantiate, session: (runtime) => new StudioSession(runtime) });
