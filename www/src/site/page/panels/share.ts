import { toFragment } from "../../../element/controller/links";
import { html, setText, textButton } from "../../../element/dom";
import { pageAddress } from "../../../element/files";
import type { PostView } from "../../../generated/types";
import type { Call } from "../../../shared/protocol/calls";
import { codeField, copyButton } from "../../../shared/snippet/snippet";
import { writeClipboard } from "../copying";
import type { Studio } from "../studio";
import { throttled } from "../throttled";
import { embedSection, largeEmbedSection, largeFile } from "./embed";
import { download, pictureSection } from "./export";
import { field, type Live, rewrite, row, section, troubleLine } from "./panel";

/** Label, format and extension. */
const FILES = [
  ["RLE", "rle", "rle"],
  ["Plaintext", "cells", "cells"],
  ["Life 1.06", "life106", "lif"],
  ["Macrocell", "mc", "mc"],
] as const;

/** While the board plays behind the panel, the link and the embed code keep up with it this often. */
const BETWEEN_REFRESHES = 250;

function tooBigSection(studio: Studio): Live {
  const { controller } = studio;
  const save = (): Promise<void> =>
    controller.read(async (call) => {
      const { text, extension } = await largeFile(call);
      download(studio, extension, new Blob([text]));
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
    fragment === null ? largeEmbedSection(studio) : embedSection(studio),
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
