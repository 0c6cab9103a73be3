// Files that someone chooses or drops: a pattern, rule files, or both.

import type { Source } from "../protocol/calls";
import { lifeError } from "../protocol/errors";
import type { Studio } from "./studio";

const MEBIBYTE = 2 ** 20;

function isRuleFile(file: File): boolean {
  return /\.rule$/i.test(file.name);
}

async function fileSource(file: File): Promise<Source> {
  if (file.size > 256 * MEBIBYTE) throw lifeError("limit", "the file holds more than the limit of 256 MiB");
  return { kind: "text", data: new Uint8Array(await file.arrayBuffer()), fileName: file.name };
}

async function ruleText(file: File): Promise<string> {
  if (file.size > 16 * MEBIBYTE) throw lifeError("limit", "the limit for a rule file is 16 MiB");
  const text = await file.text();
  if (!/^\s*@RULE\s/m.test(text)) throw lifeError("rule", `${file.name} is not a rule file: it has no @RULE line`);
  return text;
}

export function openFiles(studio: Studio, chosen: Iterable<File>): void {
  const files = [...chosen];
  const pattern = files.find((file) => !isRuleFile(file));
  const readRules = (): Promise<string[]> => Promise.all(files.filter(isRuleFile).map(ruleText));
  if (pattern) {
    studio.open(async () => {
      studio.learnRules(await readRules());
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
