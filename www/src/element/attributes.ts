// The elements' attributes as types, for JSX and the like.

import type { EngineName, Overlay } from "../generated/types";
import type { Tint } from "../shared/protocol/view";
import type { FLAGS, THEMES, VALUES } from "./controller/settings";

type Generation = string | number | bigint;

interface Choices {
  engine: EngineName | (string & {});
  overlay: Overlay | "none";
  tint: Tint | "none";
  theme: (typeof THEMES)[number] | "auto";
  controls: "none" | "compact" | "full";
  inspector: "full" | "legend" | "none";
  loop: Generation | boolean;
}

export type QuadLifeAttributes = { rle?: string } & { [Name in (typeof FLAGS)[number]]?: boolean } & {
  [Name in (typeof VALUES)[number]]?: Name extends keyof Choices ? Choices[Name] : Generation;
};

export type QuadLifeMarkAttributes = Partial<Record<"rect" | "cell" | "arrow" | "label" | "color" | "gens", string>>;

export interface QuadLifeRaceAttributes extends Pick<QuadLifeAttributes, "src" | "pattern" | "rle" | "rule" | "theme"> {
  gens?: Generation;
  engines?: string;
  sizes?: string;
  soup?: string | number;
  results?: string;
  measured?: string;
}
