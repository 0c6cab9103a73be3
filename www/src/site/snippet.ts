// Embed code that works when it is pasted into HTML or Markdown.

import { html, setText, textButton } from "../element/dom";
import { siteFile } from "../element/files";

/** Also what maths plug-ins, template languages and Markdown's blank lines would take for their own. */
function escaped(text: string): string {
  return text.replace(/[<>&"${\r\n]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
}

export function openingTag(tag: string, attributes: string[][]): string {
  const written = attributes.map(([name, value = ""]) =>
    value === "" || value === "true" ? name : `${name}="${escaped(value)}"`,
  );
  return `<${[tag, ...written].join(" ")}>`;
}

/** Markdown leaves a `div` alone as far as the next blank line. The style holds the space until the script arrives. */
export function tagSnippet(tag: string, attributes: string[][], pattern: string, height: number | null): string {
  const lines = pattern.split("\n").filter((line) => line.trim());
  // Nothing can be escaped inside a script, so a comment that holds markup moves the pattern to a `pre`.
  const body = /[<{]/.test(pattern)
    ? `<pre hidden>${lines.map(escaped).join("\n")}</pre>`
    : `<script type="text/plain">\n${lines.join("\n")}\n</script>`;
  const style = `display:block${height ? `;height:${height}px` : ""}`;
  const script = `<script type="module" src="${escaped(siteFile("quadlife.js"))}"></script>`;
  return `<div>\n${script}\n${openingTag(tag, [...attributes, ["style", style]])}${lines.length ? body : ""}</${tag}>\n</div>`;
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
