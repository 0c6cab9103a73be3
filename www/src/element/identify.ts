import type { Identity } from "../protocol/index";
import { grouped } from "./numbers";
import type { Widget } from "./widget";

/** A board identifies one thing at a time. */
const turns = new WeakMap<Widget, Promise<unknown>>();

/** Works on a copy, a slice at a time, so the board plays on meanwhile. Resolves to `null` if it is cancelled. */
export function identify(
  widget: Widget,
  within: number,
  signal?: AbortSignal,
  progress?: (generations: number) => void,
): Promise<Identity | null> {
  const wasConnected = widget.host.isConnected;
  const look = async (): Promise<Identity | null> => {
    let found: Identity | number | null = null;
    while (!signal?.aborted && (widget.host.isConnected || !wasConnected)) {
      if (found === null) await widget.read(() => widget.call("startIdentifying", within));
      found = await widget.call("identify", 8);
      if (typeof found === "number") progress?.(found);
      else if (found) return found;
    }
    if (found !== null) await widget.call("startIdentifying", null);
    return null;
  };
  const looking = turns.get(widget)?.then(look, look) ?? look();
  turns.set(widget, looking);
  return looking;
}

/** As Life's catalogues write it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6`. */
function speed(dx: number, dy: number, period: number): string {
  const [far, near] = [Math.max(Math.abs(dx), Math.abs(dy)), Math.min(Math.abs(dx), Math.abs(dy))];
  if (near !== 0 && near !== far) return `(${far},${near})c/${period}`;
  const divisor = (a: number, b: number): number => (b ? divisor(b, a % b) : a);
  const [cells, generations] = [far / divisor(far, period), period / divisor(far, period)];
  return `${cells > 1 ? cells : ""}c${generations > 1 ? `/${generations}` : ""} ${near ? "diagonal" : "orthogonal"}`;
}

export function inWords({ kind, period, dx, dy, apgcode, diesAt, generations }: Identity): string {
  const code = apgcode ? ` Its apgcode is ${apgcode}` : "";
  switch (kind) {
    case "dies":
      return generations === 0 ? "The board is empty." : `Dies at generation ${grouped(diesAt ?? 0n)}.`;
    case "not periodic":
      return `Not periodic within ${grouped(generations)} generations.`;
    case "still life":
      return `A still life.${code}`;
    case "oscillator":
      return `An oscillator of period ${period}.${code}`;
    case "spaceship":
      return `A spaceship of period ${period}, moving at ${speed(dx ?? 0, dy ?? 0, period ?? 1)}.${code}`;
  }
}
