import type { Board, Identifier, Pattern } from "../../generated/quadlife-engine";
import type { IdentifyCalls } from "../../protocol/calls";
import type { Session } from "../session";

export function identifyCalls<B extends Board>(session: Session<B, Pattern>): IdentifyCalls {
  const identifiers = new Map<number, Identifier>();
  const stopIdentifying = (question: number): void => {
    identifiers.get(question)?.free();
    identifiers.delete(question);
  };
  session.onClose(() => [...identifiers.keys()].forEach(stopIdentifying));
  return {
    startIdentifying: (question, within) => void identifiers.set(question, session.board.identifier(within)),
    identify(question, millis) {
      const identifier = identifiers.get(question);
      return identifier ? (identifier.work(millis) ?? identifier.elapsed()) : null;
    },
    stopIdentifying,
  };
}
