import type { Board, Identifier, Pattern } from "../../generated/quadlife-engine";
import type { IdentifyCalls } from "../../protocol/calls";
import type { Session } from "../session";

export function identifyCalls<B extends Board>(session: Session<B, Pattern>): IdentifyCalls {
  let identifier: Identifier | null = null;
  const stopIdentifying = (): void => {
    identifier?.free();
    identifier = null;
  };
  session.onClose(stopIdentifying);
  return {
    startIdentifying(within) {
      stopIdentifying();
      identifier = session.board.identifier(within);
    },
    identify: (millis) => identifier && (identifier.work(millis) ?? identifier.elapsed()),
    stopIdentifying,
  };
}
