import { grouped } from "../../numbers";
import { isOurs } from "./card";
import type { Lane } from "./lane";

function blame(engine: string, yardstick: string): string {
  if (isOurs(engine)) return "The engines reached different cells. That is a bug in Quadlife.";
  if (isOurs(yardstick)) return `✗ “${engine}” did not reach the same cells as ${yardstick}.`;
  return `✗ “${yardstick}” and “${engine}” reached different cells. Race a built-in engine too, to see which is wrong.`;
}

/** Whether all that finished a pattern reached the same cells, and that in words. `isSweep` if there were several. */
export function judge(
  lanes: Lane[],
  generations: bigint,
  isSweep: boolean,
  wasStopped: boolean,
): { agree: boolean; words: string } {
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
  // In a sweep, an engine may finish the small sizes and be stopped at a larger one.
  const stopped = lanes.filter(({ runs }) => runs.at(-1)?.finish === null).map(({ engine }) => engine);
  const isWhole = !isSweep || (stopped.length === 0 && !wasStopped);
  const population = isSweep ? "" : `${grouped(finished[0]?.runs[0]?.finish?.population ?? 0)} `;
  const reached = `${population}cells after ${grouped(generations)} generations${isWhole ? "" : ", at the sizes that they ran"}.`;
  const who = finished.length === lanes.length ? `All ${finished.length} engines` : `${finished.length} engines`;
  const few = [
    lanes.length ? "No engine reached the end." : "Pick an engine or two first.",
    isSweep ? "Only one engine has results." : `One engine finished, with ${reached}`,
  ];
  const outcome = few[finished.length] ?? `✓ ${who} reached the same ${reached}`;
  const tooSlow = stopped.length > 0 ? ` Stopped for taking too long: ${stopped.join(", ")}.` : "";
  return { agree: true, words: wasStopped ? `The race was stopped. ${outcome}` : `${outcome}${tooSlow}` };
}
