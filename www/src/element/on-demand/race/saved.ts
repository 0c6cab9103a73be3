// An author's own results, to show until the reader runs the race: `results="mine 41.2, simd 0.4"`.

/** Each engine's milliseconds: one for each size, or just one. A time that is missing is `null`. */
export type Times = Map<string, (number | null)[]>;

export function readTimes(text: string | null): Times {
  const entries = (text ?? "").split(",").map((entry) => entry.trim().toLowerCase().split(/\s+/));
  const time = (word: string): number | null =>
    Number(word) >= 0 && Number.isFinite(Number(word)) ? Number(word) : null;
  return new Map(
    entries.flatMap(([engine, ...times]) => (engine && times.length > 0 ? [[engine, times.map(time)]] : [])),
  );
}

export function writeTimes(times: Times): string {
  const word = (millis: number | null): string => (millis === null ? "-" : String(Number(millis.toPrecision(3))));
  return [...times].map(([engine, times]) => [engine, ...times.map(word)].join(" ")).join(", ");
}
