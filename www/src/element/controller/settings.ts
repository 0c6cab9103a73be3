// A board's settings: the element's attributes, or a link's keys, over what its pattern's script asks for.

import { ENGINES, OVERLAYS } from "../../generated/tables";
import type { Overlay, Point, Script } from "../../generated/types";
import { LEAST_ZOOM } from "../../shared/protocol/camera";
import { type LifeError, lifeError } from "../../shared/protocol/errors";
import type { Filter, Slow } from "../../shared/protocol/substeps";
import { type Camera, type Palette, TINTS, type Tint } from "../../shared/protocol/view";
import type { Speed } from "./pace";

export const FLAGS = ["autoplay", "follow", "grid", "hex", "editable", "check", "sticky", "slow", "skip"] as const;
export const VALUES = [
  "src",
  "pattern",
  "rule",
  "engine",
  "overlay",
  "tint",
  "speed",
  "stride",
  "gen",
  "stop",
  "loop",
  "restart",
  "zoom",
  "x",
  "y",
  "theme",
  "controls",
  "inspector",
  "probe",
  "substep",
  "only",
  "bits",
  "marks",
  "sync",
  "alt",
] as const;
export type Name = (typeof FLAGS)[number] | (typeof VALUES)[number];
export const NAMES: readonly Name[] = [...FLAGS, ...VALUES];

export const THEMES = ["light", "dark", "paper", "ocean", "phosphor", "ember"] as const;
const CONTROLS = ["none", "compact", "full"] as const;
const INSPECTORS = ["full", "legend", "none"] as const;
const CHOICES: Partial<Record<Name, readonly string[]>> = {
  overlay: [...OVERLAYS, "none"],
  tint: [...TINTS, "none"],
  theme: [...THEMES, "auto"],
  controls: CONTROLS,
  inspector: INSPECTORS,
  bits: ["32", "64"],
};

/** Frameworks write `false` as text. */
export function isOn(value: string | null): boolean {
  return value !== null && value !== "false" && value !== "off";
}

export class Settings {
  readonly #given = new Map<Name, string>();

  constructor(
    private readonly script: () => Script | undefined,
    /** Whether the board's engine is an author's, and has something to show. */
    private readonly hasOwnOverlay: () => boolean,
    private readonly onChange: (name: Name) => void,
  ) {}

  /** As it was given, whatever the script says. */
  given(name: Name): string | null {
    return this.#given.get(name) ?? null;
  }

  /** Those of `names` that were given. */
  pairs(names: readonly Name[]): [Name, string][] {
    return names.flatMap((name): [Name, string][] => (this.#given.has(name) ? [[name, this.given(name) ?? ""]] : []));
  }

  /** Says whether that changed it. */
  put(name: Name, value: string | null): boolean {
    if (value === this.given(name)) return false;
    if (value === null) this.#given.delete(name);
    else this.#given.set(name, value);
    this.onChange(name);
    return true;
  }

  #value(name: Name): string | null {
    const scripted = (this.script() as Partial<Record<Name, unknown>> | undefined)?.[name];
    return this.given(name) ?? (scripted == null ? null : String(scripted));
  }

  /** An empty value counts as none. */
  text(name: Name): string | null {
    return this.#value(name)?.trim() || null;
  }

  flag(name: Name): boolean {
    return isOn(this.#value(name));
  }

  #choice<T extends string>(name: Name, choices: readonly T[]): T | null {
    return choices.find((choice) => choice === this.text(name)?.toLowerCase()) ?? null;
  }

  get speed(): Speed {
    const usual = this.flag("slow") ? 2 : 15;
    // A script's speed is in generations, so it is not one for substeps.
    const text = this.flag("slow") ? this.given("speed") : this.text("speed");
    return this.#choice("speed", ["max"]) ?? Math.min(toNumber(text, 1e-3) ?? usual, 2 ** 62);
  }

  /** The generations in a step. */
  get stride(): number {
    return this.#isStride ? (toNumber(this.text("stride")) as number) : 1;
  }

  get #isStride(): boolean {
    return Number.isSafeInteger(toNumber(this.text("stride"), 1));
  }

  get overlay(): Overlay | null {
    const showsOwn = !this.text("overlay") && !this.flag("slow") && this.hasOwnOverlay();
    return this.#choice("overlay", OVERLAYS) ?? (showsOwn ? "own" : null);
  }

  get tint(): Tint | null {
    return this.#choice("tint", TINTS);
  }

  get theme(): string | null {
    return this.#choice("theme", THEMES);
  }

  get controls(): (typeof CONTROLS)[number] {
    return this.#choice("controls", CONTROLS) ?? "compact";
  }

  get inspector(): (typeof INSPECTORS)[number] {
    return this.#choice("inspector", INSPECTORS) ?? "full";
  }

  #cell(name: Name): Point | null {
    const [, x, y] = /^(-?\d+)[\s,]+(-?\d+)$/.exec(this.text(name) ?? "") ?? [];
    return x ? { x: Number(x), y: Number(y) } : null;
  }

  get probe(): Point | null {
    return this.#cell("probe");
  }

  get filter(): Filter {
    return { skipsDull: this.flag("skip"), only: this.#cell("only") };
  }

  get slow(): Slow | null {
    const [bits, substep] = [this.text("bits") === "32" ? 32 : 64, this.text("substep") ?? "first"] as const;
    return this.flag("slow") ? { ...this.filter, stride: BigInt(this.stride), bits, substep } : null;
  }

  get engine(): string {
    return engineNamed(this.given("engine"));
  }

  get camera(): Partial<Camera> {
    return cameraFrom((name) => this.text(name));
  }

  /** A script's colours give way to a `theme`. */
  recoloured(palette: Palette): Palette {
    const script = this.given("theme") === null ? this.script() : undefined;
    return {
      ...palette,
      background: script?.background ?? palette.background,
      cell: script?.cellColour ?? palette.cell,
      grid: script?.gridColour ?? palette.grid,
      states: script?.stateColours,
      majorLine: script?.majorColour,
      majorEvery: this.script()?.majorLines,
    };
  }

  /** Why a setting is being passed over, if it is. */
  fault(name: Name): LifeError | null {
    const [value, choices] = [this.given(name)?.trim(), CHOICES[name]];
    const refuse = (wanted: string): LifeError =>
      lifeError("argument", `${name} should be ${wanted}, not “${value?.slice(0, 40)}”`);
    if (!value) return null;
    if (choices && !this.#choice(name, choices)) return refuse(`one of ${choices.join(", ")}`);
    if (name === "speed" && !this.#choice(name, ["max"]) && !toNumber(value, 1e-3))
      return refuse("generations a second, or max");
    if (name === "stride" && !this.#isStride) return refuse("a whole number from 1");
    if (name === "substep" && !/^(\d+|[a-z].*)$/i.test(value)) return refuse("a whole number from 0, or a kind");
    if ((name === "probe" || name === "only") && !this.#cell(name)) return refuse("a cell's x and y");
    if (name === "zoom" && !this.camera.zoom) return refuse("a number of pixels above 0");
    if ((name === "x" || name === "y") && toNumber(value) === undefined) return refuse("a number");
    return null;
  }
}

/** It may be written as a generation may: `1,000,000`, `1e6` or `2^20`. */
export function toNumber(text: string | null | undefined, least = Number.NEGATIVE_INFINITY): number | undefined {
  const plain = text?.replace(/\s|(?<=\d)[,_](?=\d{3}(?!\d))/g, "") || "none";
  const [, sign, base, exponent, less = 0] = /^(-?)(\d+)\^(\d+)(-\d+)?$/.exec(plain) ?? [];
  const value = base ? (sign ? -1 : 1) * Number(base) ** Number(exponent) + Number(less) : Number(plain);
  return Number.isFinite(value) && value >= least ? value : undefined;
}

export function engineNamed(text: string | null | undefined): string {
  return text?.trim().toLowerCase() || "auto";
}

export function isBuiltIn(engine: string): boolean {
  return ENGINES.some(({ name }) => name === engine);
}

/** `x` and `y` name the cell in the middle of the view, whose own middle is half a cell on. */
export function cameraFrom(text: (name: keyof Camera) => string | null | undefined): Partial<Camera> {
  const [x, y, zoom] = [toNumber(text("x")), toNumber(text("y")), toNumber(text("zoom"), LEAST_ZOOM)];
  return { x: x === undefined ? x : x + 0.5, y: y === undefined ? y : y + 0.5, zoom: zoom && Math.min(zoom, 512) };
}
