// Patterns that are pasted or dropped.

import type { Editing } from "./editing";
import { openFiles } from "./files";
import { isTyping } from "./keys";
import type { Studio } from "./studio";

/** Opens `text` if it is a Quadlife link, from this site or another, and says whether it was. */
export function followLink(text: string): boolean {
  const fragment = /^https?:[^#\s]*(#(\S*&)?(p|rle|pattern)=\S+)$/.exec(text.trim())?.[1];
  if (fragment) location.hash = fragment;
  return fragment !== undefined;
}

/** Someone who is building something gets a ghost to place. Someone who is looking gets the pattern by itself. */
function paste(studio: Studio, editing: Editing, data: string): void {
  if (followLink(data) || studio.takeIfRuleFile(data)) return;
  const [{ tools }, isEdited] = [studio, studio.controller.visit?.isEdited];
  const isBuilding =
    tools &&
    (isEdited || tools.selection || editing.toolName !== "pan" || data.replaceAll("\r", "") === editing.copied);
  if (isBuilding) editing.hold({ kind: "text", data });
  else studio.open({ kind: "text", data });
}

/** For the Paste button, where there is no paste event. */
export async function pasteFromClipboard(studio: Studio, editing: Editing): Promise<void> {
  // If the browser refuses, what this page last copied will do.
  const text = (await navigator.clipboard?.readText().catch(() => null)) || editing.copied;
  if (text) paste(studio, editing, text);
  else
    studio.controller.notice.show(
      "note",
      "The clipboard is empty, or the browser keeps it private. Try Ctrl+V, or paste into the box under Patterns.",
    );
}

export function listenForPatterns(studio: Studio, editing: Editing): void {
  const receive = (event: Event, transfer: DataTransfer | null, onText: (text: string) => unknown): void => {
    const [file, text] = [transfer?.files[0], transfer?.getData("text/plain")];
    if (isTyping(event) || !(file || text)) return;
    event.preventDefault();
    document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
    if (text && !(file && event.type === "drop")) onText(text);
    else openFiles(studio, transfer?.files ?? []);
  };
  addEventListener("paste", (event) =>
    receive(event, (event as ClipboardEvent).clipboardData, (text) => paste(studio, editing, text)),
  );
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) =>
    receive(event, event.dataTransfer, (data) => studio.takeIfRuleFile(data) || studio.open({ kind: "text", data })),
  );
}
