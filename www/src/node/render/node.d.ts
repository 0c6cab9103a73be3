// The little of Node that is used. The rest of the source must not see Node's globals, so its own types are left out.

declare module "node:fs" {
  export function readFileSync(path: string | URL): Uint8Array<ArrayBuffer>;
  export function readFileSync(path: string | URL, encoding: "utf8"): string;
  export function readdirSync(path: string | URL, options?: { recursive: true }): string[];
  export function statSync(path: string): { isFile(): boolean; isDirectory(): boolean };
  export function copyFileSync(from: string | URL, to: string): void;
  export function writeFileSync(path: string, data: Uint8Array | string): void;
  export function mkdirSync(path: string, options: { recursive: true }): void;
  export function existsSync(path: string): boolean;
}

declare module "node:path" {
  export function join(...parts: string[]): string;
  export function dirname(path: string): string;
  export function relative(from: string, to: string): string;
  export const sep: string;
}

declare module "node:process" {
  const process: { exitCode?: number };
  export default process;
}

declare module "node:util" {
  export function parseArgs(config: {
    options: Record<string, { type: "boolean" | "string" }>;
    allowPositionals: true;
  }): { values: Record<string, string | boolean | undefined>; positionals: string[] };
}

declare module "node:crypto" {
  export function createHash(name: "sha256"): { update(data: Uint8Array): { digest(encoding: "hex"): string } };
}

declare module "node:buffer" {
  export const Buffer: { from(data: Uint8Array): { toString(encoding: "base64"): string } };
}

/** The files of the font that labels are written in, which the bundler copies. */
declare const FONT_FILES: string[];
