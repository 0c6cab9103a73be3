// `name`, `name=value` and `name="a value"`, as a fence and its marks have them.

import { lifeError } from "../../shared/protocol/errors";

const ATTRIBUTE = /\s*([a-z][a-z\d-]*)(?:=(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?(?=\s|$)/iy;

/** `owner` is what they belong to, for the messages. They are added to any that were `found` before. */
export function readAttributes(
  text: string,
  owner: string,
  isKnown: (name: string) => boolean,
  found = new Map<string, string>(),
): Map<string, string> {
  const wanted = text.trimEnd();
  for (let at = 0; at < wanted.length; at = ATTRIBUTE.lastIndex) {
    ATTRIBUTE.lastIndex = at;
    const [, given, ...values] = ATTRIBUTE.exec(wanted) ?? [];
    if (!given) throw lifeError("format", `“${wanted.slice(at, at + 40).trim()}” should be like name="value"`);
    const name = given.toLowerCase();
    if (!isKnown(name)) throw lifeError("format", `${owner} has no attribute “${name.slice(0, 40)}”`);
    if (found.has(name)) throw lifeError("format", `${owner} has “${name}” twice`);
    found.set(name, values.find((value) => value !== undefined) ?? "");
  }
  return found;
}
