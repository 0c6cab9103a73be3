import { CAMERA_KEYS, linkSettings, toFragment } from "../../../element/controller/links";
import { html, setText, textButton } from "../../../element/dom";
import { pageAddress } from "../../../element/files";
import type { Pairs, PostView } from "../../../generated/types";
import type { Call } from "../../../shared/protocol/calls";
import { insteadOf } from "../../../shared/protocol/errors";
import { marksIn } from "../../../shared/protocol/marks";
import { COLUMN, heightsOf, reservedSpace } from "../../../shared/snippet/markup";
import { codeField, copyButton, iframeSnippet, tagSnippet } from "../../../shared/snippet/snippet";
import { writeClipboard } from "../copying";
import type { Studio } from "../studio";
import { throttled } from "../throttled";
import { download, pictureSection } from "./export";
import { choice, field, row, section, troubleLine } from "./panel";

/** Label, format and extension. */
const FILES = [
  ["RLE", "rle", "rle"],
  ["Plaintext", "cells", "cells"],
  ["Life 1.06", "life106", "lif"],
  ["Macrocell", "mc", "mc"],
] as const;

/** While the board plays behind the panel, the link and the embed code keep up with it this often. */
const BETWEEN_REFRESHES = 250;

/** A part of the panel that describes the board as it is now. */
interface Live {
  element: HTMLElement;
  refresh(): Promise<void>;
}

/** Text that someone has selected to copy stays selected. */
function rewrite(field: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  const isSelected = field.matches(":focus") && field.selectionStart !== field.selectionEnd;
  if (field.value === text) return;
  field.value = text;
  if (isSelected) field.select();
}

function tooBigSection(studio: Studio): Live {
  const { controller } = studio;
  const save = (): Promise<void> =>
    controller.read(async (call) => {
      // Larger than Life cannot go in macrocell.
      const tree = await call("toText", "mc").catch((error) => insteadOf(["format"], null, error));
      download(studio, tree ? "mc" : "rle", new Blob([tree ?? (await call("toText", "rle"))]));
    });
  const offer = textButton(
    "Download it as a file",
    "A file that Golly opens too",
    () => controller.notice.reportIfFails(save()),
    { class: "primary" },
  );
  return {
    element: section("Link", html("p", {}, "This pattern is too big for a link."), row(offer)),
    refresh: async () => undefined,
  };
}

function linkSection({ controller }: Studio, fragment: string): Live {
  const link = html("input", { readonly: true, value: `${pageAddress()}#${fragment}` });
  return {
    element: section("Link", row(field("Link to this board", link), copyButton("Copy link", link))),
    refresh: async () => rewrite(link, `${pageAddress()}#${(await toFragment(controller)) ?? fragment}`),
  };
}

function dataAddress(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result as string), onerror: reject });
    reader.readAsDataURL(file);
  });
}

function embedSection(studio: Studio, fitsLink: boolean): Live {
  const { controller } = studio;
  const [code, preview] = [codeField("Embed code"), html("div", { class: "preview" })];
  const height = (): number => heightsOf(linkSettings(controller))[0];
  const snippet = (): Promise<string> =>
    controller.read(async (call) => {
      const [alt, { isFitted, camera }] = [studio.name || "A Game of Life pattern", controller.viewpoint];
      // A figure is smaller than this page, so it fits the pattern for itself unless the zoom was chosen.
      const settings: Pairs = linkSettings(controller).filter(([name]) => !isFitted || !CAMERA_KEYS.includes(name));
      settings.push(["alt", alt]);
      if (kind.value === "iframe") return iframeSnippet((await call("toFragment", settings)) ?? "", alt, height());

      const attributes = settings.flatMap(
        ([name, value]): Pairs => (name === "marks" ? [] : [[name, value === "true" && name !== "alt" ? "" : value]]),
      );
      if (!fitsLink) attributes.push(["src", "pattern.mc"]);
      const [size, { look }] = [{ width: COLUMN, height: height(), ratio: 1 }, controller.shot()];
      const shot = { size, camera: isFitted ? {} : camera, look: { ...look, probe: null, hasLegend: true } };
      return tagSnippet({
        tag: "quad-life",
        attributes: [...attributes, ["style", reservedSpace(attributes)]],
        pattern: fitsLink ? await call("toEmbedText") : "",
        marks: marksIn(new Map(settings).get("marks") ?? null),
        picture: kind.value === "tag" ? { ...size, alt, src: await dataAddress(await call("png", shot)) } : undefined,
      });
    });
  const refresh = async (): Promise<void> => {
    if (details.open) rewrite(code, await snippet());
  };
  const show = async (): Promise<void> => {
    await refresh();
    const page = `<!doctype html><html lang="en"><title>Preview</title><meta name="color-scheme" content="light dark"><body style="margin:0;overflow:hidden">${code.value}`;
    const advice = html("p", {}, "Download the pattern as macrocell, and put it beside your post as pattern.mc.");
    preview.replaceChildren(
      fitsLink ? html("iframe", { title: "Preview of the embed", srcdoc: page, height: height() }) : advice,
    );
  };
  const kind = choice(
    { tag: "A tag, with a picture for feeds", bare: "A tag alone", ...(fitsLink && { iframe: "An iframe" }) },
    "tag",
    () => controller.notice.reportIfFails(show()),
  );
  const details = html(
    "details",
    {},
    html("summary", { title: "Put this board in a post" }, "Embed"),
    row(field("As", kind), copyButton("Copy code", code)),
    code,
    preview,
  );
  details.addEventListener("toggle", () => details.open && controller.notice.reportIfFails(show()));
  return { element: details, refresh };
}

function fileSection(studio: Studio): HTMLElement {
  const { line, attempt } = troubleLine();
  const save = async (format: string, extension: string): Promise<void> => {
    download(studio, extension, new Blob([await studio.controller.read((call) => call("toText", format))]));
    if (studio.controller.status?.isHistory && format !== "rle" && format !== "mc")
      setText(line, "That format has only two states, so it holds the live cells and no marks.");
  };
  return section(
    "Download this generation",
    row(
      ...FILES.map(([label, format, extension]) =>
        textButton(label, `Save as .${extension}`, () => attempt(() => save(format, extension))),
      ),
    ),
    line,
  );
}

function copySection(studio: Studio): HTMLElement {
  const [{ controller }, { line, attempt }] = [studio, troubleLine()];
  const toPost = (call: Call): Promise<string> => {
    const [{ viewpoint, settings }, { x, y, zoom }] = [controller, controller.viewpoint.camera];
    const speed = settings.speed === "max" ? Number.MAX_VALUE : settings.speed;
    const camera: PostView["camera"] = viewpoint.isFitted && !viewpoint.isPlaced ? null : [x, y, zoom];
    return call("toPost", { camera, speed, stride: settings.stride, hasGrid: settings.flag("grid") });
  };
  const refused = codeField("Text to copy");
  refused.hidden = true;
  const copier = (label: string, title: string, write: (call: Call) => Promise<string>): HTMLElement => {
    const copy = async (): Promise<void> => {
      const writing = controller.read(write);
      const [text, isWritten] = await Promise.all([writing, writeClipboard(writing)]);
      [refused.hidden, refused.value] = [isWritten, isWritten ? "" : text];
      if (!isWritten) refused.select();
      setText(
        line,
        isWritten ? "Copied." : "The browser keeps its clipboard private. The text is selected: copy it now.",
      );
    };
    return textButton(label, title, () => attempt(copy));
  };
  return section(
    "Copy this generation",
    row(
      copier("Copy as RLE", "The whole board, with its name and comments", (call) => call("toText", "rle")),
      copier("Copy for a forum", "A [code] block, with a viewer script for this view", toPost),
    ),
    line,
    refused,
  );
}

export async function sharePanel(studio: Studio, closed: AbortSignal): Promise<Node[]> {
  const { controller } = studio;
  const fragment = await toFragment(controller);
  const parts = [
    fragment === null ? tooBigSection(studio) : linkSection(studio, fragment),
    embedSection(studio, fragment !== null),
  ];
  const refreshSoon = throttled(BETWEEN_REFRESHES, () => {
    if (!closed.aborted) controller.notice.reportIfFails(Promise.all(parts.map(({ refresh }) => refresh())));
  });
  controller.events.on("frame", refreshSoon, closed);
  controller.events.on("state", refreshSoon, closed);
  return [
    ...parts.map(({ element }) => element),
    copySection(studio),
    pictureSection(studio, closed),
    fileSection(studio),
  ];
}
