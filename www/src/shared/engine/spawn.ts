/** A worker's script must share the page's origin. One from elsewhere is imported by a script that does. */
export function spawn(script: URL): Worker {
  if (script.origin === globalThis.origin) return new Worker(script, { type: "module" });
  const importer = new Blob([`import ${JSON.stringify(script.href)}`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(importer), { type: "module" });
}

/** One of Node's own modules. It is named in two parts, so that bundlers for the browser leave it alone. */
// biome-ignore lint/suspicious/noExplicitAny: the source is checked without Node's types.
export async function fromNode(name: string): Promise<any> {
  return await import(["node", name].join(":"));
}
