import { grouped } from "../../numbers";
import { isOurs } from "./card";
import type { Lane } from "./lane";

function blame(engine: string, yardstick: string): string {
  if (isOurs(engine)) return "The engines reached different cells. That is a bug in Quadlife.";
  if (isOurs(yardstick)) return `✗ “${engine}” did not reach the same cells as ${yardstick}.`;
  return `✗ “${yardstick}” and “${engine}” reached different cells. Race a built-in engine too, to see which is wrong.`;
}

/** Whether all that finished a pattern reached the same cells, and that in words. `isSweep` if there were several. */
export function judge(lanes: Lane[], generations: bigint, isSweep: boolean): { agree: boolean; words: string } {
  const finished = lanes.filter(({ runs }) => runs.some(({ finish }) => finish));
  // Our own engines are the yardstick, so they come first.
  const ranked = [
    ...finished.filter(({ engine }) => isOurs(engine)),
    ...finished.filter(({ engine }) => !isOurs(engine)),
  ];
  const first = (run: number): Lane | undefined => ranked.find(({ runs }) => runs[run]?.finish);
  const differsAt = ({ runs }: Lane): number =>
    runs.findIndex(({ finish }, run) => finish && finish.fingerprint !== first(run)?.runs[run]?.finish?.fingerprint);
  const odd = ranked.find((lane) => differsAt(lane) >= 0);
  if (odd) return { agree: false, words: blame(odd.engine, first(differsAt(odd))?.engine ?? "") };
  const failed = lanes.find(({ engine, hasFailed }) => hasFailed && !isOurs(engine));
  if (failed) return { agree: false, words: `✗ “${failed.engine}” failed.` };
  const isWhole =
    !isSweep || finished.every(({ times }) => times.length === lanes[0]?.times.length && !times.includes(null));
  const population = isSweep ? "" : `${grouped(finished[0]?.runs[0]?.finish?.population ?? 0)} `;
  const reached = `${population}cells after ${grouped(generations)} generations${isWhole ? "" : ", at the sizes that they finished"}.`;
  const who =
    finished.length === lanes.length ? `All ${finished.length} engines` : `The ${finished.length} that finished`;
  const few = [
    lanes.length ? "No engine finished." : "Pick an engine or two first.",
    isSweep ? "One engine finished." : `One engine finished, with ${reached}`,
  ];
  return { agree: true, words: few[finished.length] ?? `✓ ${who} reached the same ${reached}` };
}
