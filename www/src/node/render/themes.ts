// The themes' colours, for where there is no style sheet. A test holds them equal to those in `element/base.css`.

import type { THEMES } from "../../element/controller/settings";
import type { Palette } from "../../shared/protocol/view";
import type { ToPixel } from "../../worker/paint/ages";

type Colours = Record<"background" | "cell" | "accent", string>;

const COLOURS: Record<(typeof THEMES)[number], Colours> = {
  light: { background: "#fbfaf7", cell: "#1d2433", accent: "#1a62c9" },
  paper: { background: "#f6efdf", cell: "#43301c", accent: "#a8401a" },
  dark: { background: "#0f1218", cell: "#e8ecf4", accent: "#79b2ff" },
  ocean: { background: "#06182b", cell: "#8fe3ff", accent: "#ffd479" },
  phosphor: { background: "#06110a", cell: "#66f58f", accent: "#d3f9a8" },
  ember: { background: "#170c09", cell: "#ffb454", accent: "#ff8f70" },
};

/** `own` stands for the element's custom properties. */
export function paletteOf(theme: string | null, own: Partial<Colours & { grid: string }>, toPixel: ToPixel): Palette {
  const colours = { ...COLOURS[(theme ?? "light") as keyof typeof COLOURS], ...own };
  const channels = (colour: string): number[] => [0, 8, 16].map((shift) => (toPixel(colour) >>> shift) & 255);
  const [paper, ink] = [channels(colours.background), channels(colours.cell)];
  const [red = 0, green = 0, blue = 0] = paper;
  const grid = `rgb(${paper.map((part, i) => Math.round(0.89 * part + 0.11 * (ink[i] as number)))})`;
  return { grid, ...colours, dark: 0.3 * red + 0.59 * green + 0.11 * blue < 128 };
}
