// quadlife-middle-worker.js: what an embed runs for HashLife, for marks, or for a two-state rule other than Life.

import { Board, glue, Pattern, parseGeneration } from "../../generated/quadlife-middle";
import { paintMarks } from "../../paint/marks";
import { plainScript } from "./plain";

export const { release, serveOn, start } = plainScript(
  "middle",
  { Board, glue, Pattern, parseGeneration },
  { marks: paintMarks },
);
