// The reader's own algorithm, on a board and in a race. Its code comes from the box, and from nowhere else.

import { settled } from "../../element/controller/queue";
import { setText } from "../../element/dom";
import { siteFile } from "../../element/files";
import type { QuadLife } from "../../element/quad-life";
import { openingTag } from "../../shared/snippet/markup";
import { codeField, copyButton } from "../../shared/snippet/snippet";
import { Code } from "./drafts";

/** A script's text cannot be escaped, so code that would end it early goes in as a string. */
function post(code: string, figures: Element[]): string {
  const isSafe = !/<\/script|<!--/i.test(code);
  const given = isSafe ? 'document.getElementById("my-life").text' : JSON.stringify(code).replaceAll("<", "\\u003c");
  const tags = figures.map((figure) => {
    const attributes = Array.from(figure.attributes, ({ name, value }) => [name, value] as const);
    return `${openingTag(figure.localName, attributes)}</${figure.localName}>`;
  });
  return [
    ...(isSafe ? [`<script type="text/plain" id="my-life">${code}\n</script>`] : []),
    '<script type="module">',
    `import { defineEngine } from ${JSON.stringify(siteFile("quadlife.js"))};`,
    `defineEngine("mine", { code: ${given} });`,
    "</script>",
    `<div>\n${tags.join("\n")}\n</div>`,
  ].join("\n");
}

/** Returns the way to number the lines again, for when a script has changed the text. */
function numberLines(box: HTMLTextAreaElement): () => void {
  const gutter = box.previousElementSibling as HTMLElement;
  const number = (): void => {
    setText(gutter, Array.from(box.value.split("\n"), (_, i) => i + 1).join("\n"));
    gutter.scrollTop = box.scrollTop;
  };
  for (const type of ["input", "scroll"]) box.addEventListener(type, number);
  return number;
}

export async function startPlayground(form: HTMLFormElement): Promise<void> {
  const Board = (await customElements.whenDefined("quad-life")) as typeof QuadLife;
  const box = form.elements.namedItem("code") as HTMLTextAreaElement;
  const [board, race] = [form.querySelector("quad-life") as QuadLife, form.querySelector("quad-life-race") as Element];
  const [details, snippet] = [form.querySelector("details") as HTMLElement, codeField("The post")];
  const backButton = form.elements.namedItem("back") as HTMLElement;
  const code = new Code(box, backButton);
  const figures = [board, race].map((figure) => figure.cloneNode() as Element);
  const writePost = (): void => {
    snippet.value = post(box.value, figures);
  };
  const renumber = numberLines(box);
  const define = (): void => {
    renumber();
    Board.defineEngine("mine", { code: box.value });
    writePost();
  };
  const run = (): void => {
    define();
    board.scrollIntoView({ block: "nearest" });
    // The board shows any failure.
    settled(board.play());
  };

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    code.replace(box.defaultValue);
    run();
  });
  const slowButton = form.elements.namedItem("slow") as HTMLElement;
  slowButton.addEventListener("click", () => {
    const slow = !board.slow;
    Object.assign(board, { slow, speed: slow ? null : figures[0]?.getAttribute("speed") });
    slowButton.setAttribute("aria-pressed", String(slow));
    // The board shows any failure.
    settled(board.reset());
  });
  const goBack = (): void => {
    code.goBack();
    run();
  };
  backButton.addEventListener("click", goBack);
  // The box's own undo knows nothing of what a button has done.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || !code.canGoBack) return;
    event.preventDefault();
    goBack();
  });
  box.addEventListener("input", writePost);
  box.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && run());

  const bugs = [...form.querySelectorAll<HTMLElement>("[data-from]")];
  for (const bug of bugs) {
    bug.addEventListener("click", () => {
      // One bug at a time, in the reader's own version if that still has the line.
      const mended = bugs.reduce(
        (text, { dataset: { from = "", to = "" } }) => text.replace(to, () => from),
        box.value,
      );
      const { from = "", to = "" } = bug.dataset;
      code.replace((mended.includes(from) ? mended : box.defaultValue).replace(from, () => to));
      const above = box.value.slice(0, box.value.indexOf(to)).split("\n").length;
      box.setSelectionRange(box.value.indexOf(to), box.value.indexOf(to) + to.length);
      box.scrollTop = (box.scrollHeight * above) / box.value.split("\n").length - box.clientHeight / 2;
      run();
    });
  }
  details.append(snippet);
  details.before(copyButton("Copy it all as a post", snippet));
  define();
}
