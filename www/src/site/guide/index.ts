// algorithms.html: lists the chapters, starts the playground, and gives each figure its embed code. The prose drives the figures by itself.

import { html } from "../../element/dom";
import { type Attribute, reservedSpace } from "../../shared/snippet/markup";
import { codeField, copyButton, tagSnippet } from "../../shared/snippet/snippet";
import { startPlayground } from "./playground";

function attributesOf(element: Element): Attribute[] {
  return Array.from(element.attributes, ({ name, value }) => [name, value]);
}

function snippetOf(figure: Element): string {
  // Without the paragraphs that drive it, a figure has no reason to stick. Only a partner needs its id.
  const dropped = ["sticky", "controls", "style", document.querySelector(`[sync="${figure.id}"]`) ? "" : "id"];
  const attributes = attributesOf(figure).filter(([name]) => !dropped.includes(name));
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

const chapters = Array.from(document.querySelectorAll("h2"), ({ id, textContent }) =>
  html("li", {}, html("a", { href: `#${id}` }, textContent)),
);
document.querySelector(".chapters")?.append(html("ol", {}, ...chapters));
startPlayground(document.querySelector(".playground") as HTMLFormElement);

for (const figure of document.querySelectorAll("figure, .story")) {
  const code = codeField("Embed code");
  code.value = Array.from(figure.querySelectorAll("quad-life, quad-life-race"), snippetOf).join("\n");
  figure.after(html("details", {}, html("summary", {}, "Embed this figure"), code, copyButton("Copy code", code)));
}
