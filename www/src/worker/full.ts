// quadlife-full-worker.js: what an embed runs once it needs more.

import instantiate, { Board, Pattern, parseFragment, parseGeneration } from "../engine/glue/quadlife-engine";
import { FullSession } from "./full-session";
import { start } from "./serve";

const glue = { Board, Pattern, parseFragment, parseGeneration };

export const { serveOn, sessions } = start({ glue, instantiate, session: (runtime) => new FullSession(runtime) });
