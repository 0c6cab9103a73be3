// The part of Share that puts a board in a post.

import { zipSync } from "fflate";
import { CAMERA_KEYS, linkSettings } from "../../../element/controller/links";
import { html, textButton } from "../../../element/dom";
import type { Pairs } from "../../../generated/types";
import type { Call } from "../../../shared/protocol/calls";
import { insteadOf } from "../../../shared/protocol/errors";
import { marksIn } from "../../../shared/protocol/marks";
import { COLUMN, type Figure, heightsOf, reservedSpace } from "../../../shared/snippet/markup";
import { codeField, copyButton, iframeSnippet, tagSnippet } from "../../../shared/snippet/snippet";
import type { Studio } from "../studio";
import { download, fileNameOf } from "./export";
import { choice, drawer, field, type Live, rewrite, row, troubleLine } from "./panel";

function dataAddress(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result as string), onerror: reject });
    reader.readAsDataURL(file);
  });
}

const altOf = ({ name }: Studio): string => name || "A Game of Life pattern";

/** A figure is smaller than this page, so it fits the pattern for itself unless the zoom was chosen. */
function settingsOf(studio: Studio): Pairs {
  const { controller } = studio;
  const isKept = ([name]: Pairs[number]): boolean => !controller.viewpoint.isFitted || !CAMERA_KEYS.includes(name);
  return [...linkSettings(controller).filter(isKept), ["alt", altOf(studio)]];
}

/** All of it but its pattern. */
async function figureOf(studio: Studio, call: Call, settings: Pairs, hasPicture: boolean): Promise<Figure> {
  const attributes = settings.flatMap(
    ([name, value]): Pairs => (name === "marks" ? [] : [[name, value === "true" && name !== "alt" ? "" : value]]),
  );
  const [{ look, slow }, { isFitted, camera }] = [studio.controller.shot(), studio.controller.viewpoint];
  const size = { width: COLUMN, height: heightsOf(settings)[0], ratio: 1 };
  const shot = { size, camera: isFitted ? {} : camera, slow, look: { ...look, probe: null, hasLegend: true } };
  return {
    tag: "quad-life",
    attributes: [...attributes, ["style", reservedSpace(attributes)]],
    marks: marksIn(new Map(settings).get("marks") ?? null),
    picture: hasPicture ? { ...size, alt: altOf(studio), src: await dataAddress(await call("png", shot)) } : undefined,
  };
}

export function embedSection(studio: Studio): Live {
  const { controller } = studio;
  const [code, preview] = [codeField("Embed code"), html("div", { class: "preview" })];
  const height = (): number => heightsOf(linkSettings(controller))[0];
  const snippet = async (call: Call): Promise<string> => {
    const settings = settingsOf(studio);
    if (kind.value === "iframe")
      return iframeSnippet((await call("toFragment", settings)) ?? "", altOf(studio), height());
    const figure = await figureOf(studio, call, settings, kind.value === "tag");
    return tagSnippet({ ...figure, pattern: await call("toEmbedText") });
  };
  const refresh = async (): Promise<void> => {
    if (details.open) rewrite(code, await controller.read(snippet));
  };
  const show = async (): Promise<void> => {
    await refresh();
    const page = `<!doctype html><html lang="en"><title>Preview</title><meta name="color-scheme" content="light dark"><body style="margin:0;overflow:hidden">${code.value}`;
    preview.replaceChildren(html("iframe", { title: "Preview of the embed", srcdoc: page, height: height() }));
  };
  const kinds = { tag: "A tag, with a picture for feeds", bare: "A tag alone", iframe: "An iframe" };
  const kind = choice(kinds, "tag", () => controller.notice.reportIfFails(show()));
  const details = drawer("Embed", row(field("As", kind), copyButton("Copy code", code)), code, preview);
  details.addEventListener("toggle", () => details.open && controller.notice.reportIfFails(show()));
  return { element: details, refresh };
}

/** The present generation, in the format that suits a pattern which is too big for a link. */
export async function largeFile(call: Call): Promise<{ text: string; extension: string }> {
  // Larger than Life cannot go in macrocell.
  const tree = await call("toText", "mc").catch((error) => insteadOf(["format"], null, error));
  return { text: tree ?? (await call("toText", "rle")), extension: tree ? "mc" : "rle" };
}

/** The code and the pattern's file are made in one turn and saved together, so they agree even if the board is playing. */
export function largeEmbedSection(studio: Studio): Live {
  const { line, attempt } = troubleLine();
  const save = async (call: Call): Promise<void> => {
    const { text, extension } = await largeFile(call);
    const src = `${fileNameOf(studio)}.${extension}`;
    // The file starts at the present generation.
    const settings = settingsOf(studio).filter(([name]) => name !== "gen" && name !== "restart");
    const code = tagSnippet(await figureOf(studio, call, [...settings, ["src", src]], true));
    const bytes = (text: string): Uint8Array => new TextEncoder().encode(text);
    download(studio, "zip", new Blob([zipSync({ "embed.html": bytes(code), [src]: bytes(text) })]));
  };
  const advice =
    "This pattern needs a file of its own. The download has that, to put beside your post, and the code to paste into it.";
  const button = textButton(
    "Download code and pattern",
    "Both, in one ZIP file",
    () => attempt(() => studio.controller.read(save)),
    { class: "primary" },
  );
  return { element: drawer("Embed", html("p", {}, advice), row(button), line), refresh: async () => undefined };
}
