// Embed code that works when it is pasted into HTML or Markdown.

import { html, setText, textButton } from "../../element/dom";
import { siteFile } from "../../element/files";
import { escaped, type Figure, figureTag, markupOf } from "./markup";

/** It brings its own script. */
export function tagSnippet(figure: Figure): string {
  return markupOf(figureTag({ ...figure, script: siteFile("quadlife.js") }));
}

/**
 * A frame takes its host's colours only if the host declares a `color-scheme`, and most dark blogs just paint themselves
 * dark. This declares one for the frame, going by the colour of the text. A host that strips it loses nothing else.
 */
const FOLLOW_BLOG =
  "var s=getComputedStyle(this);if(s.colorScheme=='normal')this.style.colorScheme=parseInt(s.color.slice(4))>127?'dark':'light'";

export function iframeSnippet(fragment: string, title: string, height: number): string {
  const address = `${escaped(siteFile("embed.html"))}#${fragment.replaceAll("&", "&amp;")}`;
  return `<iframe src="${address}" title="${escaped(title)}" width="100%" height="${height}" loading="lazy" style="border:0" onload="${FOLLOW_BLOG}"></iframe>`;
}

/** Copies a field's text. Where the browser refuses, the text is left selected for the reader to copy. */
export function copyButton(label: string, field: HTMLInputElement | HTMLTextAreaElement): HTMLButtonElement {
  const copy = async (): Promise<void> => {
    field.select();
    const isCopied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      // The button says what to do instead.
      () => false,
    );
    if (!isCopied) {
      field.closest("details")?.toggleAttribute("open", true);
      field.select();
    }
    setText(button, isCopied ? "Copied" : "Selected: copy it now");
    setTimeout(() => setText(button, label), 2000);
  };
  const button = textButton(label, "Copy to the clipboard", copy, { class: "primary", "aria-live": "polite" });
  return button;
}

export function codeField(label: string): HTMLTextAreaElement {
  return html("textarea", {
    readonly: true,
    rows: 6,
    spellcheck: "false",
    wrap: "off",
    "aria-label": label,
    title: label,
  });
}
