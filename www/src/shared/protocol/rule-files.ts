// Finding a rule file by its name.

/** The name after `@RULE`, if only comments come before that. */
export function ruleNameOf(text: string): string | undefined {
  return /^\s*(?:#.*[\r\n]\s*)*@RULE[ \t]+([^\s#]\S*)/.exec(text)?.[1];
}

/** The first of `files` that `rule` names. */
export function fileFor(rule: string, files: string[]): string | undefined {
  const name = rule.split(":")[0]?.trim().replaceAll("/", "_").toLowerCase();
  // A `#` may be part of the name, or may start a remark.
  const isNamed = (whole = ""): boolean => whole === name || whole.split("#")[0] === name;
  return files.find((file) => isNamed(ruleNameOf(file)?.toLowerCase()));
}

/** `rule`, with the file that it names below it, so that it means the same anywhere. */
export function inFull(rule: string, files: string[]): string {
  const file = fileFor(rule, files);
  return file ? `${rule}\n${file}` : rule;
}
