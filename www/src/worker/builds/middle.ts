// quadlife-middle-worker.js: what an embed runs for HashLife, or for a two-state rule other than Life.

import { Board, glue, Pattern, parseGeneration } from "../../generated/quadlife-middle";
import { plainScript } from "./plain";

export const { release, serveOn, start } = plainScript("middle", { Board, glue, Pattern, parseGeneration });
