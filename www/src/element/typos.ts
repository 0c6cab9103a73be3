// A browser passes over an attribute that it does not know. That hides a typo, so the author is told in the console.

/** Those that any element may have, and that are not the name of one of its properties. */
const GLOBAL = /^(class|is|item.*|exportparts|on.*)$/;

const told = new WeakMap<Element, Set<string>>();

/** `what` is told only once for each element. */
export function warnOnce(element: Element, what: string): void {
  if (!told.get(element)?.has(what)) console.warn(`Quadlife: ${what}.`, element);
  told.set(element, (told.get(element) ?? new Set<string>()).add(what));
}

/** A name that has anything but letters in it is taken to be a framework's. */
export function warnOfTypos(element: Element, known: readonly string[]): void {
  const strangers = element
    .getAttributeNames()
    .filter((name) => /^[a-z]+$/.test(name) && !known.includes(name) && !GLOBAL.test(name));
  const properties =
    strangers.length === 0 ? [] : [HTMLElement, Element].flatMap(({ prototype }) => Object.keys(prototype));
  for (const name of strangers)
    if (!properties.some((property) => property.toLowerCase() === name))
      warnOnce(element, `<${element.localName}> has no attribute “${name}”`);
}
