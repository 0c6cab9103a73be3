// The Identify button, and its answers in words.

import type { Controller } from "../controller/controller";
import { identify, WITHIN } from "../controller/identify";
import { isLoading } from "../controller/state";
import { setText, textButton } from "../element/dom";
import { brief, grouped } from "../element/numbers";
import type { Identity } from "../generated/types";

export function identifyButton(controller: Controller): HTMLButtonElement {
  const { events, machine, notice } = controller;
  let looking: AbortController | null = null;
  const stop = (): void => {
    looking?.abort();
    looking = null;
    setText(button, "Identify");
  };
  const start = async (): Promise<void> => {
    looking = new AbortController();
    const { signal } = looking;
    const isCancelled = (): boolean => signal.aborted || !button.isConnected;
    const progress = (generations: number): void =>
      void (signal.aborted || setText(button, `Cancel (${brief(generations)})`));
    setText(button, "Cancel");
    try {
      const identity = await identify(controller, BigInt(WITHIN), isCancelled, progress);
      if (identity && !signal.aborted) notice.show("answer", inWords(identity));
    } finally {
      if (!signal.aborted) stop();
    }
  };
  const toggle = (): unknown => (looking ? stop() : notice.reportIfFails(start()));
  const button = textButton("Identify", "Is it a still life, an oscillator or a spaceship?", toggle, {
    part: "button",
  });
  // The answer would be about a pattern that is no longer there.
  events.on("document", (why) => why === "edit" && stop());
  events.on("state", (before) => isLoading(machine.state) && !isLoading(before) && stop());
  return button;
}

/** As Life's catalogues write it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6`. */
function speed(dx: number, dy: number, period: number): string {
  const [far, near] = [Math.max(Math.abs(dx), Math.abs(dy)), Math.min(Math.abs(dx), Math.abs(dy))];
  if (near !== 0 && near !== far) return `(${far},${near})c/${period}`;
  const divisor = (a: number, b: number): number => (b ? divisor(b, a % b) : a);
  const [cells, generations] = [far / divisor(far, period), period / divisor(far, period)];
  return `${cells > 1 ? cells : ""}c${generations > 1 ? `/${generations}` : ""} ${near ? "diagonal" : "orthogonal"}`;
}

function inWords({ kind, period, dx, dy, apgcode, diesAt, generations }: Identity): string {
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
