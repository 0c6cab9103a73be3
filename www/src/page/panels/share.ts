import { html, setText, textButton } from "../../element/dom";
import { beside, toFragment, viewSettings } from "../../element/links";
import { sentence } from "../../element/numbers";
import { isLifeError, messageOf } from "../../protocol/errors";
import { codeField, copyButton, iframeSnippet, tagSnippet } from "../../site/snippet";
import type { Studio } from "../studio";
import { download, pictureSection } from "./export";
import { choice, field, row, section } from "./panel";

/** Label, format and extension. */
const FILES = [
  ["RLE", "rle", "rle"],
  ["Plaintext", "cells", "cells"],
  ["Life 1.06", "life106", "lif"],
  ["Macrocell", "mc", "mc"],
] as const;

function linkSection(studio: Studio, fragment: string | null): HTMLElement {
  if (fragment === null) {
    const save = (): Promise<void> =>
      studio.call("toText", "mc").then((text) => download(studio, "mc", new Blob([text])));
    const offer = textButton(
      "Download it as a file",
      "Macrocell, which Golly opens too",
      () => studio.widget.attempt(save()),
      { class: "primary" },
    );
    return section("Link", html("p", {}, "This pattern is too big for a link."), row(offer));
  }
  const link = html("input", { readonly: true, value: `${beside("index.html")}#${fragment}` });
  return section("Link", row(field("Link to this board", link), copyButton("Copy link", link)));
}

function embedSection(studio: Studio, fragment: string | null): HTMLElement {
  const { widget, call } = studio;
  const [code, preview] = [codeField("Embed code"), html("div", { class: "preview" })];
  const kind = choice({ tag: "A tag", ...(fragment === null ? {} : { iframe: "An iframe" }) }, "tag", () =>
    widget.attempt(write()),
  );
  const write = async (): Promise<void> => {
    const alt = studio.about.name || "A Game of Life pattern";
    const height = widget.loader.overlay === "nibbles" ? 640 : widget.loader.overlay ? 480 : 360;
    // A figure is smaller than this page, so it fits the pattern for itself unless the view was chosen.
    const settings = viewSettings(widget).filter(
      ([name = ""]) => widget.viewport.isMoved || !["x", "y", "zoom"].includes(name),
    );
    settings.push(["alt", alt]);
    if (fragment === null) code.value = tagSnippet("quad-life", [...settings, ["src", "pattern.mc"]], "", height);
    else if (kind.value === "iframe") code.value = iframeSnippet(await call("toFragment", settings), alt, height);
    else code.value = tagSnippet("quad-life", settings, await call("startAsRle"), height);
    const page = `<!doctype html><html lang="en"><title>Preview</title><meta name="color-scheme" content="light dark"><body style="margin:0;overflow:hidden">${code.value}`;
    const advice = html("p", {}, "Download the pattern as macrocell, and put it beside your post as pattern.mc.");
    preview.replaceChildren(
      fragment === null ? advice : html("iframe", { title: "Preview of the embed", srcdoc: page, height }),
    );
  };
  const details = html(
    "details",
    {},
    html("summary", { title: "Put this board in a post" }, "Embed"),
    row(field("As", kind), copyButton("Copy code", code)),
    code,
    preview,
  );
  details.addEventListener("toggle", () => details.open && widget.attempt(write()));
  return details;
}

function fileSection(studio: Studio): HTMLElement {
  const trouble = html("p", { role: "alert" });
  const save = (format: string, extension: string) => (): Promise<void> =>
    studio.widget
      .read(() => studio.call("toText", format))
      .then((text) => download(studio, extension, new Blob([text])))
      .then(() => setText(trouble, ""))
      .catch((error) => setText(trouble, sentence(messageOf(error))));
  return section(
    "Download this generation",
    row(
      ...FILES.map(([label, format, extension]) => textButton(label, `Save as .${extension}`, save(format, extension))),
    ),
    trouble,
  );
}

export async function sharePanel(studio: Studio, closed: AbortSignal): Promise<Node[]> {
  const fragment = await toFragment(studio.widget).catch((error) =>
    isLifeError(error) && error.code === "limit" ? null : Promise.reject(error),
  );
  return [
    linkSection(studio, fragment),
    embedSection(studio, fragment),
    pictureSection(studio, closed),
    fileSection(studio),
  ];
}
