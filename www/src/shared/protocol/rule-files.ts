// Finding a rule file by its name.

/** The name after `@RULE`, if only comments come before that. */
export function ruleNameOf(text: string): string | undefined {
  return /^\s*(?:#.*[\r\n]\s*)*@RULE[ \t]+([^\s#]\S*)/.exec(text)?.[1];
}

/** `rule`, with the first of `files` that it names below it, so that it means the same anywhere. */
export function inFull(rule: string, files: string[]): string {
  const name = rule.split(":")[0]?.trim().replaceAll("/", "_").toLowerCase();
  // A `#` may be part of the name, or may start a remark.
  const isNamed = (whole = ""): boolean => whole === name || whole.split("#")[0] === name;
  const file = files.find((file) => isNamed(ruleNameOf(file)?.toLowerCase()));
  return file ? `${rule}\n${file}` : rule;
}
