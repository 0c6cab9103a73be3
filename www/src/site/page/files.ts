// Files that someone chooses or drops: a pattern, rule files, or both.

import { html, textButton } from "../../element/dom";
import { insteadOf, lifeError } from "../../shared/protocol/errors";
import { ruleNameOf } from "../../shared/protocol/rule-files";
import { panel } from "./panels/panel";
import type { Studio } from "./studio";

const MEBIBYTE = 2 ** 20;

function isNamedAsRule(file: File): boolean {
  return /\.rule(\.txt)?$/i.test(file.name);
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > 256 * MEBIBYTE) throw lifeError("limit", "the file holds more than the limit of 256 MiB");
  return new Uint8Array(await file.arrayBuffer());
}

/** Those of a ZIP archive. Whatever is wrong with the file is said when it is opened. */
async function patternsIn({ controller }: Studio, file: File): Promise<string[]> {
  if ((await file.slice(0, 2).text()) !== "PK") return [];
  return controller.ask("patternsIn", await bytesOf(file)).catch((error) => insteadOf(["format", "limit"], [], error));
}

function offerChoice(archive: string, names: string[], open: (chosen: number) => void): void {
  const choices = (close: () => void): Node[] => {
    const item = (name: string, place: number): HTMLElement =>
      textButton(name, `Open ${name}`, () => [close(), open(place)], { "data-focus": place === 0 });
    return [
      html("p", {}, `${archive} holds ${names.length} patterns.`),
      html("div", { class: "choices" }, ...names.map(item)),
    ];
  };
  panel(document.body, "Choose a pattern", choices)();
}

async function ruleText(file: File): Promise<string> {
  if (file.size > 16 * MEBIBYTE) throw lifeError("limit", "the limit for a rule file is 16 MiB");
  const text = await file.text();
  if (!ruleNameOf(text)) throw lifeError("rule", `${file.name} is not a rule file: it does not start with @RULE`);
  return text;
}

export function openFiles(studio: Studio, chosen: Iterable<File>): void {
  const files = [...chosen];
  const pattern = files.find((file) => !isNamedAsRule(file));
  const readRules = (): Promise<string[]> => Promise.all(files.filter(isNamedAsRule).map(ruleText));
  if (pattern) {
    // Only the first try reads the rule files, since a second is made when a better one has come.
    const firstTry = [readRules];
    const open = (fileName: string, chosen?: number): void =>
      studio.open(async () => {
        await studio.ruleFiles.learn((await firstTry.pop()?.()) ?? []);
        return { kind: "text", data: await bytesOf(pattern), fileName, chosen };
      });
    const openOrOffer = (names: string[]): void =>
      names.length > 1
        ? offerChoice(pattern.name, names, (place) => open(names[place]?.split("/").pop() as string, place))
        : open(pattern.name);
    studio.controller.notice.reportIfFails(patternsIn(studio, pattern).then(openOrOffer));
  } else if (files.length > 0) {
    studio.controller.notice.reportIfFails(readRules().then((rules) => studio.useRules(rules)));
  }
}

/** A hidden input, whose `click` asks for files. */
export function filePicker(studio: Studio, onChosen: () => void, accept = ""): HTMLInputElement {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true, multiple: true, accept });
  input.addEventListener("change", () => {
    onChosen();
    openFiles(studio, input.files ?? []);
  });
  return input;
}
