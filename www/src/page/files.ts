// Files that someone chooses or drops: a pattern, rule files, or both.

import type { Source } from "../protocol/calls";
import { lifeError } from "../protocol/errors";
import { ruleNameOf } from "../protocol/rule-files";
import type { Studio } from "./studio";

const MEBIBYTE = 2 ** 20;

function isNamedAsRule(file: File): boolean {
  return /\.rule(\.txt)?$/i.test(file.name);
}

async function fileSource(file: File): Promise<Source> {
  if (file.size > 256 * MEBIBYTE) throw lifeError("limit", "the file holds more than the limit of 256 MiB");
  return { kind: "text", data: new Uint8Array(await file.arrayBuffer()), fileName: file.name };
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
    studio.open(async () => {
      await studio.ruleFiles.learn((await firstTry.pop()?.()) ?? []);
      return fileSource(pattern);
    });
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
