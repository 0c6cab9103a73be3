// An author's engine, in the worker that it has to itself.

import type { Board, invite } from "../../generated/quadlife-engine";
import { engineFault, type Place, placeOf } from "../../shared/guest/faults";
import { Author, brief } from "../../shared/guest/program";
import type { GuestCalls, Status } from "../../shared/protocol/calls";

/** The place of a mistake that kept a module from being read. Each browser keeps that somewhere else. */
function syntaxPlace(error: SyntaxError, file: string): Place | null {
  const told = error as { lineNumber?: number; line?: number };
  let line = told.lineNumber ?? told.line;
  const listen = (event: ErrorEvent): void => {
    event.preventDefault();
    line ??= event.lineno;
  };
  addEventListener("error", listen, { once: true });
  reportError(error);
  return line ? { file, line } : null;
}

const FORBIDDEN =
  "its code may have a syntax error, or an import may have failed, or the page's policy may lack script-src blob:";

export class Guest {
  author: Author | null = null;

  constructor(private readonly inviteToWasm: typeof invite) {}

  readonly invite: GuestCalls["invite"] = async (name, address) => {
    const module = await import(address).catch((error) => {
      if (error instanceof TypeError && !placeOf(error))
        throw engineFault(name, "to load", address.startsWith("blob:") ? FORBIDDEN : error);
      throw engineFault(
        name,
        "to load",
        error,
        error instanceof SyntaxError ? syntaxPlace(error, address) : placeOf(error),
      );
    });
    this.author = new Author(name, module.default);
    this.inviteToWasm(name, this.author);
  };

  status(board: Board): Status {
    const [status, { name, latest, Engine }] = [board.status(), this.author ?? ({} as Partial<Author>)];
    const shows = status.working === name && (latest?.paint ?? latest?.inspect);
    const legend = (Array.isArray(Engine?.legend) ? Engine.legend : []).map((entry): [string, string] => [
      brief(entry?.[0]),
      brief(entry?.[1]),
    ]);
    return {
      ...status,
      mismatch: board.mismatch(),
      ...(shows && { guest: { inspects: Boolean(latest?.inspect), legend } }),
    };
  }
}
