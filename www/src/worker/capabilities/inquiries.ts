import type { Board, Inquiry, Pattern } from "../../generated/quadlife-engine";
import type { InquiryCalls } from "../../shared/protocol/calls";
import type { Session } from "../session";

export function inquiryCalls<B extends Board>(session: Session<B, Pattern>): InquiryCalls {
  const inquiries = new Map<number, Inquiry>();
  const stopInquiry = (number: number): void => {
    inquiries.get(number)?.free();
    inquiries.delete(number);
  };
  session.onClose(() => [...inquiries.keys()].forEach(stopInquiry));
  return {
    startInquiry(number, [name, ...parameters]) {
      const board: object = session.board;
      inquiries.set(number, Reflect.apply(Reflect.get(board, name), board, parameters));
    },
    inquire(number, millis) {
      const inquiry = inquiries.get(number);
      return inquiry ? (inquiry.work(millis) ?? inquiry.progress()) : null;
    },
    stopInquiry,
  };
}
