// algorithms.html: starts the playground, and gives each figure its embed code. The prose drives the figures by itself.

import { html } from "../element/dom";
import { type Attribute, reservedSpace } from "../site/markup";
import { codeField, copyButton, tagSnippet } from "../site/snippet";
import { startPlayground } from "./playground";

function attributesOf(element: Element): Attribute[] {
  return Array.from(element.attributes, ({ name, value }) => [name, value]);
}

function snippetOf(figure: Element): string {
  // Without the paragraphs that drive it, a figure has no reason to stick.
  const attributes = attributesOf(figure).filter(([name]) => !["id", "sticky", "style"].includes(name));
  const style = figure.localName === "quad-life" ? reservedSpace(attributes) : "display:block";
  return tagSnippet({
    tag: figure.localName,
    attributes: [...attributes, ["style", style]],
    pattern: figure.textContent ?? "",
    marks: Array.from(figure.querySelectorAll("quad-life-mark:not([hidden])"), (mark) =>
      Object.fromEntries(attributesOf(mark)),
    ),
  });
}

startPlayground(document.querySelector(".playground") as HTMLFormElement);

for (const figure of document.querySelectorAll("figure, .story")) {
  const code = codeField("Embed code");
  code.value = snippetOf(figure.querySelector("quad-life, quad-life-race") as Element);
  figure.after(html("details", {}, html("summary", {}, "Embed this figure"), code, copyButton("Copy code", code)));
}
