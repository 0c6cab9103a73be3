// quadlife-worker.js: what a plain embed starts with.

import { Board, glue, Pattern, parseGeneration } from "../../generated/quadlife-slim";
import { plainScript } from "./plain";

export const { release, serveOn, start } = plainScript("slim", { Board, glue, Pattern, parseGeneration });
