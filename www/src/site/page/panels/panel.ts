import { html, iconButton, setText } from "../../../element/dom";
import { ICONS } from "../../../element/icons";
import { messageOf, sentence } from "../../../shared/protocol/errors";

/** The way to open each. */
export type Panels = Record<
  "about" | "patterns" | "rule" | "view" | "learn" | "analyse" | "lanes" | "share" | "help",
  () => void
>;

type Content = (close: () => void, closed: AbortSignal) => Node[] | Promise<Node[]>;

/** A sheet that is built afresh each time it opens. Returns the way to open it. */
export function panel(parent: Element, title: string, content: Content): () => void {
  return async () => {
    const closing = new AbortController();
    const close = (): void => dialog.close();
    const body = html("div", { class: "body", tabindex: 0, role: "group", "aria-label": `${title} panel` });
    const dialog = html(
      "dialog",
      { "aria-label": title },
      html("div", { class: "title" }, html("h2", {}, title), iconButton("Close", ICONS.close, "Escape", close)),
      body,
    );
    dialog.addEventListener("pointerdown", ({ target }) => target === dialog && close());
    dialog.addEventListener("close", () => {
      closing.abort();
      dialog.remove();
      // Back on its button, Enter would open the sheet again. Only someone who came by keyboard wants that.
      if (!isByKeyboard) (document.activeElement as HTMLElement | null)?.blur();
    });
    const isByKeyboard = document.activeElement?.matches(":focus-visible");
    parent.append(dialog);
    dialog.showModal();
    try {
      body.append(...(await content(close, closing.signal)));
      if (matchMedia("(hover: hover)").matches) body.querySelector<HTMLElement>("[data-focus]")?.focus();
    } catch (error) {
      body.append(html("p", { role: "alert" }, sentence(messageOf(error))));
    }
  };
}

export function section(title: string, ...children: (Node | string)[]): HTMLElement {
  return html("section", {}, html("h3", {}, title), ...children);
}

export function drawer(title: string, ...children: Node[]): HTMLDetailsElement {
  return html("details", {}, html("summary", { title }, title), ...children);
}

/** A line that says why the last thing that was tried failed. The board's own message may be behind the sheet. */
export function troubleLine(): { line: HTMLElement; attempt(work: () => Promise<unknown>): Promise<void> } {
  const line = html("p", { role: "alert" });
  const attempt = async (work: () => Promise<unknown>): Promise<void> => {
    setText(line, "");
    await work().catch((error) => setText(line, sentence(messageOf(error))));
  };
  return { line, attempt };
}

export function row(...children: Node[]): HTMLElement {
  return html("div", { class: "row" }, ...children);
}

export function field(label: string, control: HTMLElement): HTMLElement {
  control.title ||= label;
  control.setAttribute("aria-label", label);
  return html("label", { class: "field" }, html("small", {}, label), control);
}

export function numberInput(value: number, min: number, max: number): HTMLInputElement {
  return html("input", { type: "number", value, min, max, required: true, inputmode: "numeric" });
}

export function choice(
  options: Record<string, string>,
  value: string,
  onChange?: (value: string) => unknown,
): HTMLSelectElement {
  const select = html("select", {}, ...Object.entries(options).map(([value, name]) => html("option", { value }, name)));
  select.value = value;
  select.addEventListener("change", () => onChange?.(select.value));
  return select;
}

/** The browser checks the fields before `onSubmit` is called. */
export function form(onSubmit: () => unknown, ...children: Node[]): HTMLFormElement {
  const element = html("form", { class: "row" }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return element;
}

/** A part of a panel that describes the board as it is now. */
export interface Live {
  element: HTMLElement;
  refresh(): Promise<void>;
}

/** Text that someone has selected to copy stays selected. */
export function rewrite(field: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  const isSelected = field.matches(":focus") && field.selectionStart !== field.selectionEnd;
  if (field.value === text) return;
  field.value = text;
  if (isSelected) field.select();
}
