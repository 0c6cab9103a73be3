import { settled } from "../../element/controller/queue";

/** Call it during a gesture, since Safari allows the write only then. Resolves to whether the text was written. */
export async function writeClipboard(text: Promise<string>): Promise<boolean> {
  const write = async (): Promise<void> => {
    if (!globalThis.ClipboardItem) return navigator.clipboard.writeText(await text);
    const file = text.then((text) => new Blob([text], { type: "text/plain" }));
    // The text may fail before the browser has begun to wait for it.
    settled(file);
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": file })]);
  };
  // Whoever asked tells of a refusal.
  const [{ status }] = await Promise.allSettled([write()]);
  return status === "fulfilled";
}
