// What `render` and the Markdown plug-ins are given. These types are public.

import type { QuadLifeAttributes } from "../../element/attributes";

type Numbers = string | readonly number[];

/** As `<quad-life-mark>` has them. */
export interface MarkOptions {
  rect?: Numbers;
  cell?: Numbers;
  arrow?: Numbers;
  label?: string;
  color?: string;
  gens?: string | number;
}

/** CSS colours, in place of the theme's. */
export type Colors = Partial<Record<"background" | "cell" | "accent" | "grid", string>>;

/** The element's attributes, and these. `src` is a file's path, or an address. */
export interface RenderOptions extends Omit<QuadLifeAttributes, "marks"> {
  /** The pattern, in any format. */
  text?: string | ArrayBuffer | ArrayBufferView;
  /** The text of `.rule` files that the pattern may name. */
  rules?: readonly string[];
  marks?: string | readonly MarkOptions[];
  colors?: Colors;
  /** The paths of font files, for labels in scripts other than Latin, Greek and Cyrillic. Only a PNG needs them. */
  fonts?: readonly string[];
  /** In CSS pixels: 680 by 360 by default, or by 560 with `slow`. */
  width?: number;
  height?: number;
  /** How many of the picture's pixels make a CSS pixel; 1 by default. */
  ratio?: number;
  /** `png` by default. */
  format?: "png" | "svg" | "gif";
  /** How many pictures a GIF has; 30 by default. They are a `stride` apart, or with `slow` a substep, and play at `speed`. */
  frames?: number;
  /** Hears of what was mended or passed over in reading the pattern. By default that goes to the console. */
  onWarning?(warning: string): void;
}

export interface FenceOptions extends Pick<RenderOptions, "colors" | "fonts"> {
  /** The address of `quadlife.js`, to be added to each post that has a figure. Leave it out if the layout has it. */
  script?: string;
  /** Write the pictures as files in `folder`, which the site serves at `url`. By default they go in the HTML itself. */
  pictures?: { folder: string; url: string };
  /** Also draw each in the dark theme, for a blog that follows its reader's preference. */
  dark?: boolean;
  /** The column's width in CSS pixels; 680 by default. */
  width?: number;
  /** The folder that a `src` is in if it starts with `/`. Any other is beside the post. */
  root?: string;
}
