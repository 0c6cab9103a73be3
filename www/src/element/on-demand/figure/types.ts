// What the element offers a post's own script. These types are public.

/** Any of them may be left out. `x` and `y` are the cell in the middle, as the attributes have them. */
export interface Flight {
  x?: number;
  y?: number;
  zoom?: number;
  gen?: number | bigint;
  /** How long the camera takes; 800 by default. */
  ms?: number;
}

export interface Inspected {
  title: string;
  text: string;
  rows: [name: string, value: string][];
}
