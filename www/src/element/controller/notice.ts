import { messageOf, sentence } from "../../shared/protocol/errors";
import type { Emitter, Events } from "./events";

/** A `failure` goes when the reader next does something, and an `answer` when the board that it is about changes. */
export type NoticeKind = "failure" | "answer" | "note";

/** The one message that a board shows. */
export class Notice {
  shown: { kind: NoticeKind; text: string } | null = null;
  /** Whether the reader is also the one who gave the settings, as on the page. */
  isReadByAuthor = false;

  constructor(private readonly events: Emitter<Events>) {}

  show(kind: NoticeKind, text: string): void {
    this.shown = { kind, text };
    this.events.emit("notice");
  }

  /** Shows these as one note, if there are any. */
  warn(warnings: string[]): void {
    if (warnings.length > 0) this.show("note", warnings.map(sentence).join(" "));
  }

  /** Shows a failure, and tells the element's listeners. */
  report(failure: unknown): void {
    const error = failure instanceof Error ? failure : new Error(String(failure));
    this.show("failure", sentence(error.message));
    this.events.emit("error", error);
  }

  /** For a mistake in a post that its board can do without. A reader cannot mend it, so it goes to the console. */
  tellAuthor(mistake: unknown): void {
    if (this.isReadByAuthor) {
      this.report(mistake);
      return;
    }
    console.warn(`Quadlife: ${messageOf(mistake)}.`);
    this.events.emit("error", mistake as Error);
  }

  /** For work that nobody waits for. */
  readonly reportIfFails = (work: Promise<unknown>): Promise<void> =>
    work.then(
      () => undefined,
      (error) => this.report(error),
    );

  clear(kind?: NoticeKind): void {
    if (!this.shown || (kind && kind !== this.shown.kind)) return;
    this.shown = null;
    this.events.emit("notice");
  }
}
