// algorithms.html: lets the prose drive the figures, and gives each its embed code. It uses only the public elements.

import { html } from "../element/dom";
import type { QuadLife } from "../element/quad-life";
import { codeField, copyButton, tagSnippet } from "../site/snippet";
import { startPlayground } from "./playground";

startPlayground(document.querySelector(".playground") as HTMLFormElement);

for (const figure of document.querySelectorAll("figure")) {
  const board = figure.firstElementChild as HTMLElement;
  const attributes = Array.from(board.attributes, ({ name, value }) => [name, value]).filter(([name]) => name !== "id");
  const code = codeField("Embed code");
  code.value = tagSnippet(
    board.localName,
    attributes,
    board.textContent ?? "",
    board.localName === "quad-life" ? board.offsetHeight : null,
  );
  figure.after(html("details", {}, html("summary", {}, "Embed this figure"), code, copyButton("Copy code", code)));
}

for (const button of document.querySelectorAll<HTMLButtonElement>("[data-goto], [data-step]")) {
  const [id = "", count = ""] = (button.dataset.goto ?? button.dataset.step ?? "").split(" ");
  button.addEventListener("click", async () => {
    const board = document.getElementById(id) as QuadLife;
    await board.pause();
    await (button.dataset.goto ? board.goto(BigInt(count)) : board.step(BigInt(count)));
  });
}
