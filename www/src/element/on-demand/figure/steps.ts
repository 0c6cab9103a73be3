// Paragraphs that drive a board as they scroll past it.

/** The reader's eye is taken to be in the middle of the part of the window that the board leaves for the text. */
function readingLine(board: DOMRect, step: DOMRect): number {
  const isAbove =
    board.left < step.right && step.left < board.right && board.bottom > 0 && board.bottom < 0.8 * innerHeight;
  return ((isAbove ? board.bottom : 0) + innerHeight) / 2;
}

/** Of one board's steps, the last that has reached the reader's eye. There is none while the board is out of view. */
export function currentStep(board: Element, steps: Element[]): Element | undefined {
  const box = board.getBoundingClientRect();
  if (box.bottom <= 0 || box.top >= innerHeight) return undefined;
  const { scrollHeight } = document.documentElement;
  // The last of a post may never come up that far.
  const isAtTheEnd = scrollY > 0 && scrollY + innerHeight >= scrollHeight - 2;
  return steps.findLast((step) => {
    const place = step.getBoundingClientRect();
    return place.height > 0 && place.top <= (isAtTheEnd ? innerHeight : readingLine(box, place));
  });
}
