// quadlife-figure.js: all that joins a board to the post around it, and to other boards. An element fetches it when it has
// marks, a partner or a tour, or when the post has any text that speaks to a board.

import { warnOnce } from "../../typos";
import { cueOf } from "./cues";
import { type ControllerOf, Figure } from "./figure";
import { boardOf, PHRASE } from "./finding";

export const release = RELEASE;
export { fly } from "./flight";
export { inspect } from "./inspect";

const NO_BOARD = "this text names no board: check its href, its data-life-for, or the id of its mark";

function warnOfStrays(): void {
  for (const element of document.querySelectorAll("[data-life], [data-life-show]"))
    if (boardOf(element)?.localName !== "quad-life") warnOnce(element, NO_BOARD);
}

/** One set of listeners serves every board. */
class Post {
  readonly #figures = new WeakMap<Element, Figure>();
  /** Those in the document. */
  readonly #boards = new Set<Element>();
  #pointed: Figure | undefined;

  constructor(private readonly controllerOf: ControllerOf) {
    for (const type of ["pointerover", "pointerout", "focusin", "focusout"])
      addEventListener(type, (event) => this.#point(event));
    for (const type of ["scroll", "resize"])
      addEventListener(type, () => this.#scrolled(), { passive: true, capture: true });
    // A quote's own text is all that changes while a board plays.
    const hasElements = ({ addedNodes, removedNodes }: MutationRecord): boolean =>
      [...addedNodes, ...removedNodes].some((node) => node instanceof Element);
    const observer = new MutationObserver((changes) => changes.some(hasElements) && this.#lookAgain());
    observer.observe(document, { childList: true, subtree: true });
    if (document.readyState === "complete") warnOfStrays();
    else addEventListener("load", warnOfStrays);
  }

  attach(board: Element | null): Figure | undefined {
    const controller = board && this.controllerOf(board);
    if (!controller) return undefined;
    if (!this.#figures.has(board)) {
      this.#figures.set(board, new Figure(board as HTMLElement, controller));
      controller.events.on("setting", (name) => name === "sync" && this.#lookAgain());
    }
    const [figure, isNew] = [this.#figures.get(board), !this.#boards.has(board)];
    this.#boards.add(board);
    if (isNew) figure?.look(this.controllerOf);
    return figure;
  }

  #lookAgain(): void {
    for (const board of this.#boards) {
      this.#figures.get(board)?.look(this.controllerOf);
      if (!board.isConnected) this.#boards.delete(board);
    }
  }

  #scrolled(): void {
    for (const board of this.#boards) this.#figures.get(board)?.scrolled();
  }

  #point(event: Event): void {
    const phrase = event.type.endsWith("out") ? null : ((event.composedPath()[0] as Element).closest?.(PHRASE) ?? null);
    const figure = phrase ? this.attach(boardOf(phrase)) : undefined;
    if (figure !== this.#pointed) this.#pointed?.point(null);
    this.#pointed = figure;
    figure?.point(phrase);
  }
}

let post: Post | null = null;

/** Call whenever a board joins the document. Calling it again is harmless. */
export function attach(board: Element | null, controllerOf: ControllerOf): Figure | undefined {
  post ??= new Post(controllerOf);
  return post.attach(board);
}

/** For a link or a button that has been pressed. Where it names no board, a link goes where it would have. */
export function press(element: Element, controllerOf: ControllerOf): void {
  const figure = attach(boardOf(element), controllerOf);
  figure?.comeIntoView();
  figure?.cue(cueOf(element));
  if (!figure) warnOnce(element, NO_BOARD);
  if (!figure && element instanceof HTMLAnchorElement) location.assign(element.href);
}
