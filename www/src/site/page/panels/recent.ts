// The boards that are kept in this browser.

import type { Controller } from "../../../element/controller/controller";
import { html, iconButton, textButton } from "../../../element/dom";
import { ICONS } from "../../../element/icons";
import { grouped } from "../../../element/numbers";
import type { Source } from "../../../shared/protocol/calls";
import { lifeError } from "../../../shared/protocol/errors";
import type { Autosave } from "../saving/autosave";
import type { Work } from "../saving/record";
import { thumbnail } from "./thumbnail";

/** A longer text than this would hold up the board while its thumbnail was drawn. */
const LONGEST_PICTURED = 2 ** 23;

function entry(
  controller: Controller,
  autosave: Autosave,
  work: Pick<Work, "id" | "name" | "population" | "savedAt">,
  isForgotten: boolean,
  close: () => void,
): HTMLElement {
  const [name, item] = [work.name || "Untitled", html("li")];
  const then = (done: Promise<void>): Promise<void> =>
    controller.notice.reportIfFails(
      done.then(() => {
        const replacement = entry(controller, autosave, work, !isForgotten, close);
        item.replaceWith(replacement);
        replacement.querySelector<HTMLElement>("button:last-child")?.focus();
      }),
    );
  if (isForgotten) {
    const undo = textButton("Undo", "Keep it after all", () => then(autosave.store.unforget(work.id)), {
      "aria-label": `Undo forgetting ${name}`,
    });
    item.append(html("span", { class: "open soft" }, `${name} is forgotten.`), undo);
    return item;
  }

  const open = (): void => {
    close();
    controller.fetch(async () => {
      const stored = await autosave.store.read(work.id);
      if (!stored) throw lifeError("argument", "that board has been forgotten in another tab");
      return autosave.fromRecord(stored);
    });
  };
  const source = async (): Promise<Source | null> => {
    const texts = (await autosave.store.read(work.id))?.texts;
    const isPictured = texts && texts.reduce((sum, { length }) => sum + length, 0) <= LONGEST_PICTURED;
    return isPictured ? { kind: "stored", texts } : null;
  };
  const isOpen = work.id === autosave.id;
  const when = new Date(work.savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const cells = `${grouped(BigInt(work.population))} ${work.population === "1" ? "cell" : "cells"}`;
  const opener = textButton("", `Open ${name}`, open, { class: "open", "aria-current": isOpen && "true" });
  opener.append(
    thumbnail(controller, source),
    html(
      "span",
      {},
      html("b", {}, name),
      " ",
      isOpen && html("small", { class: "badge" }, "Open now"),
      html("span", {}, `${cells} · ${when}`),
    ),
  );
  item.append(
    opener,
    iconButton(`Forget ${name}`, ICONS.close, null, () => then(autosave.store.forget(work.id))),
  );
  return item;
}

/** `null` if there are none. */
export async function recentWork(controller: Controller, autosave: Autosave, close: () => void): Promise<Node | null> {
  const all = await autosave.store.list();
  const entries = all.map(({ work, isForgotten }) => entry(controller, autosave, work, isForgotten, close));
  return entries.length > 0 ? html("ul", { class: "cards recent" }, ...entries) : null;
}
