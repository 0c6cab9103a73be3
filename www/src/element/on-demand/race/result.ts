export interface RaceResult {
  engine: string;
  /** `null` if it did not finish. */
  milliseconds: number | null;
  population: bigint | null;
  /** The soup's side, in a race that sweeps `sizes`. */
  size?: number;
}
