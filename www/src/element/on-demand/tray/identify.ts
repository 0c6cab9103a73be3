import type { Controller } from "../../controller/controller";
import { inquire, WITHIN } from "../../controller/inquire";
import { isLoading } from "../../controller/state";
import { setText, textButton } from "../../dom";
import { brief } from "../../numbers";

export function identifyButton(controller: Controller): HTMLButtonElement {
  const { events, notice } = controller;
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
      const found = await inquire(controller, ["identify", BigInt(WITHIN)], isCancelled, progress);
      if (found) notice.show("answer", found.words);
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
  events.on("state", (before) => isLoading(controller.state) && !isLoading(before) && stop());
  return button;
}
