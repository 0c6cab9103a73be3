/**
 * An address for a module that a worker is to run. A page that is opened as a file, or is sandboxed, has no origin, and so
 * may not use a blob. A `(` would be taken for the start of the address in a stack trace.
 */
export function addressOfWorker(code: string): string {
  if (globalThis.origin === "null") return `data:text/javascript,${encodeURIComponent(code).replaceAll("(", "%28")}`;
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

/** A worker's script must share the page's origin. One from elsewhere is imported by a script that does. */
export function spawn(script: URL): Worker {
  if (script.origin === globalThis.origin) return new Worker(script, { type: "module" });
  return new Worker(addressOfWorker(`import ${JSON.stringify(script.href)}`), { type: "module" });
}

/** One of Node's own modules. It is named in two parts, so that bundlers for the browser leave it alone. */
// biome-ignore lint/suspicious/noExplicitAny: the source is checked without Node's types.
export async function fromNode(name: string): Promise<any> {
  return await import(["node", name].join(":"));
}
