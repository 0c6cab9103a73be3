/** A stand-in where there is no DOM, so that importing the elements on a server is harmless. */
export const Base: typeof HTMLElement = globalThis.HTMLElement ?? class {};
