// Building DOM without markup, so that no text can ever become any.

type Attributes = Record<string, string | number | boolean | null | undefined>;
type Child = Node | string | null | false;

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A line drawing on a square of 24. */
export function icon(path: string): SVGElement {
  return svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" }, svg("path", { d: path }));
}

/** A button with an icon, named for screen readers and in a tooltip, where `key` is shown too. */
export function iconButton(
  name: string,
  path: string,
  key: string | null,
  onClick: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  const button = html(
    "button",
    { type: "button", "aria-label": name, title: key ? `${name} (${key})` : name, ...attributes },
    icon(path),
  );
  button.addEventListener("click", onClick);
  return button;
}

export function textButton(
  text: string,
  title: string,
  onClick: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  const button = html("button", { type: "button", title, ...attributes }, text);
  button.addEventListener("click", onClick);
  return button;
}

/** Leaves the DOM alone if it says that already, since this runs every frame. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Keeps from the article the keys that are used inside `frame`. Its own shortcuts, such as an arrow that turns the page,
 * cannot see into a shadow root to know that a field has the focus.
 */
export function keepKeys(frame: HTMLElement): void {
  frame.addEventListener("keydown", (event) => {
    const isInField = (event.target as Element).matches("input, select, [tabindex]:not(.viewport)");
    const isShortcut = event.ctrlKey || event.metaKey || ["Tab", "Escape"].includes(event.key);
    if (event.defaultPrevented || (isInField && !isShortcut)) event.stopPropagation();
  });
}

const sheets = new Map<string, CSSStyleSheet>();

/** A constructed style sheet, which a content security policy does not count as inline style. */
export function sheet(css: string): CSSStyleSheet {
  const made = sheets.get(css) ?? new CSSStyleSheet();
  if (!sheets.has(css)) made.replaceSync(css);
  sheets.set(css, made);
  return made;
}

export function shadow(host: HTMLElement, ...styles: string[]): ShadowRoot {
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = styles.map(sheet);
  return root;
}
