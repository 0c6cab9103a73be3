export type ErrorCode = "format" | "rule" | "limit" | "memory" | "argument" | "engine";

/** What every failure is. The universe is intact after it. */
export interface LifeError extends Error {
  name: "LifeError";
  code: ErrorCode;
  /** The line at fault, in a pattern or in an author's engine, from 1. */
  line?: number;
  /** The name of a rule that is not known, and that a rule file could supply. */
  missingRule?: string;
}

/** An error, in the form that survives a message. */
export interface Failure {
  message: string;
  code: string;
  line?: number;
  missingRule?: string;
}

export function lifeError(code: string, message: string, line?: number): LifeError {
  const error: LifeError = Object.assign(new Error(message), {
    name: "LifeError" as const,
    code: code as ErrorCode,
    line,
  });
  // WebKit gives every error a `line` of its own.
  if (!line) delete error.line;
  return error;
}

export function isLifeError(error: unknown): error is LifeError {
  return error instanceof Error && error.name === "LifeError";
}

/** For `catch`: gives `fallback` in place of a `LifeError` with one of these codes, and throws any other error on. */
export function insteadOf<T>(codes: ErrorCode[], fallback: T, error: unknown): T {
  if (isLifeError(error) && codes.includes(error.code)) return fallback;
  throw error;
}

export function toFailure({ message, code, line, missingRule }: LifeError): Failure {
  return { message, code, line, missingRule };
}

export function fromFailure({ message, code, line, missingRule }: Failure): LifeError {
  return Object.assign(lifeError(code, message, line), missingRule && { missingRule });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A message as it is shown. A first word that is a file's name or an address keeps its case. */
export function sentence(text: string): string {
  return text.replace(/^\p{Ll}(?![^\s]*[./]\S)/u, (letter) => letter.toUpperCase()) + (/[.?!…]$/.test(text) ? "" : ".");
}

export const LAST_GENERATION = 2n ** 63n - 1n;

/** A generation, or a count of them, from a caller who may pass anything. */
export function generations(value: unknown, what: string): bigint {
  const isWhole = typeof value === "bigint" || Number.isInteger(value);
  if (!isWhole || (value as number) < 0) throw lifeError("argument", `${what} must be a whole number, 0 or more`);
  const count = BigInt(value as number | bigint);
  if (count > LAST_GENERATION) throw lifeError("limit", "that is past the last generation, 2^63 - 1");
  return count;
}

/** A pattern's text or bytes, from a caller who may pass anything. */
export function textOrBytes(value: unknown): string | Uint8Array {
  if (typeof value === "string") return value;
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw lifeError("argument", "a pattern must be a string or bytes");
}
