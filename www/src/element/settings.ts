// An element's attributes, over the viewer script in its pattern.

import { LEAST_ZOOM } from "../protocol/camera";
import { type LifeError, lifeError } from "../protocol/errors";
import {
  type Camera,
  type Label,
  type Loaded,
  OVERLAYS,
  type Overlay,
  type Palette,
  type Point,
} from "../protocol/index";
import type { Speed } from "./pace";

export const FLAGS = ["autoplay", "follow", "grid", "editable"] as const;
export const VALUES = [
  "src",
  "pattern",
  "rule",
  "engine",
  "overlay",
  "speed",
  "gen",
  "stop",
  "loop",
  "zoom",
  "x",
  "y",
  "theme",
  "controls",
  "alt",
] as const;
export type Name = (typeof FLAGS)[number] | (typeof VALUES)[number];

export const THEMES = ["light", "dark", "paper", "ocean", "phosphor", "ember"] as const;
const CONTROLS = ["none", "compact", "full"] as const;
const CHOICES: Partial<Record<Name, readonly string[]>> = {
  overlay: [...OVERLAYS, "none"],
  theme: [...THEMES, "auto"],
  controls: CONTROLS,
};

/** LifeViewer's themes that have a near relation here. */
const VIEWER_THEMES: Record<string, string> = {
  0: "dark",
  mono: "dark",
  1: "ocean",
  blues: "ocean",
  2: "ember",
  fire: "ember",
  3: "phosphor",
  poison: "phosphor",
  6: "light",
  inverse: "light",
  book: "paper",
};

/** Frameworks write `false` as text. */
export function isOn(value: string | null): boolean {
  return value !== null && value !== "false" && value !== "off";
}

function fraction(text = ""): number {
  const [above, below = "1"] = text.split("/");
  return Number(above) / Number(below) || 0;
}

/** LifeViewer's -n is one nth. */
function viewerZoom(text = ""): number {
  return Number(text) < 0 ? -1 / Number(text) : Number(text);
}

export class Settings {
  labels: Label[] = [];
  colours: Partial<Palette> = {};
  drift: Point | null = null;
  #script = new Map<string, string>();

  constructor(private readonly element: Element) {}

  adopt({ script, bounds }: Pick<Loaded, "script" | "bounds">): void {
    const { x: west = 0, y: north = 0, width = 0, height = 0 } = bounds ?? {};
    const given = new Map(script.map(([name = "", value = ""]) => [name, value]));
    const all = (wanted: string): string[][] =>
      script.filter(([name]) => name === wanted).map((record) => record.slice(1));
    const convert = (name: string, to: (value: string) => string | number | undefined): void => {
      const value = given.has(name) ? to(given.get(name) ?? "") : undefined;
      if (value === undefined) given.delete(name);
      else given.set(name, String(value));
    };
    convert("zoom", viewerZoom);
    convert("x", (x) => west + (width - 1) / 2 + Number(x));
    convert("y", (y) => north + (height - 1) / 2 + Number(y));
    convert("theme", (theme) => (Object.hasOwn(VIEWER_THEMES, theme) ? VIEWER_THEMES[theme] : undefined));
    if (given.has("gps") || given.has("step"))
      given.set("speed", String(Number(given.get("gps") ?? 60) * Number(given.get("step") ?? 1)));
    const [dx, dy] = given.get("track")?.split(" ") ?? [];
    this.drift = dy && Number.isFinite(fraction(dx) + fraction(dy)) ? { x: fraction(dx), y: fraction(dy) } : null;
    this.labels = all("label").map(([x, y, zoom, text = ""]) => ({
      x: west + Number(x),
      y: north + Number(y),
      zoom: viewerZoom(zoom),
      text,
    }));
    this.colours = Object.fromEntries(
      all("colour").map(([part, colour]) => [part === "alive" ? "cell" : part, colour]),
    );
    this.#script = given;
  }

  /** An empty value counts as none. */
  text(name: Name): string | null {
    return (this.element.getAttribute(name) ?? this.#script.get(name))?.trim() || null;
  }

  flag(name: Name): boolean {
    return isOn(this.element.getAttribute(name) ?? this.#script.get(name) ?? null);
  }

  #number(name: Name, least = Number.NEGATIVE_INFINITY): number | undefined {
    const value = Number(this.text(name) ?? Number.NaN);
    return Number.isFinite(value) && value >= least ? value : undefined;
  }

  #choice<T extends string>(name: Name, choices: readonly T[]): T | null {
    return choices.find((choice) => choice === this.text(name)?.toLowerCase()) ?? null;
  }

  get speed(): Speed {
    return this.#choice("speed", ["max"]) ?? Math.min(this.#number("speed", 1e-3) ?? 15, 2 ** 62);
  }

  get overlay(): Overlay | null {
    return this.#choice("overlay", OVERLAYS);
  }

  get theme(): string | null {
    return this.#choice("theme", THEMES);
  }

  get controls(): (typeof CONTROLS)[number] {
    return this.#choice("controls", CONTROLS) ?? "compact";
  }

  get engine(): string {
    return this.text("engine")?.toLowerCase() ?? "auto";
  }

  /** `x` and `y` name the cell in the middle of the view. */
  get camera(): Partial<Camera> {
    const [x, y, zoom] = [this.#number("x"), this.#number("y"), this.#number("zoom", LEAST_ZOOM)];
    return { x: x === undefined ? x : x + 0.5, y: y === undefined ? y : y + 0.5, zoom: zoom && Math.min(zoom, 512) };
  }

  /** Why an attribute is being passed over, if it is. */
  fault(name: Name): LifeError | null {
    const [value, choices] = [this.element.getAttribute(name)?.trim(), CHOICES[name]];
    const refuse = (wanted: string): LifeError =>
      lifeError("argument", `${name} should be ${wanted}, not “${value?.slice(0, 40)}”`);
    if (!value) return null;
    if (choices && !this.#choice(name, choices)) return refuse(`one of ${choices.join(", ")}`);
    if (name === "speed" && !this.#choice(name, ["max"]) && !this.#number(name, 1e-3))
      return refuse("generations a second, or max");
    if (name === "zoom" && !this.camera.zoom) return refuse("a number of pixels above 0");
    if ((name === "x" || name === "y") && this.#number(name) === undefined) return refuse("a number");
    return null;
  }
}

/** The engines that can show each overlay. Under `auto`, the first that can run the rule is used. */
export const OVERLAY_ENGINES: Partial<Record<Overlay, string[]>> = {
  regions: ["quicklife", "simd"],
  nibbles: ["nibble"],
  tree: ["hashlife"],
};
