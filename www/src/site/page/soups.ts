// Choosing a random soup, and going on to the next.

import type { Pairs, Recipe } from "../../generated/types";
import { choice, field, numberInput } from "./panels/panel";
import type { Studio } from "./studio";

const SYMMETRIES = {
  C1: "None",
  C2: "Half turn, C2",
  C4: "Quarter turn, C4",
  "D2+": "Mirror, D2+",
  D2x: "Diagonal, D2x",
  "D4+": "Two mirrors, D4+",
  D4x: "Two diagonals, D4x",
  D8: "Every way, D8",
};

/** It fits the board's grid. */
export function usualSoup({ controller }: Studio): Recipe {
  const { width = 128, height = 128 } = controller.status?.grid ?? {};
  const side = Math.min(width, height, 128);
  return { width: side, height: side, density: 0.4 };
}

export function freshSeed(): bigint {
  return BigInt(Math.floor(Math.random() * 1e6));
}

/** The fields of a form, and the way to read them. */
export function soupFields(usual: Recipe, longestSide: number): { fields: HTMLElement[]; read(): [Recipe, bigint] } {
  const [side, density] = [numberInput(usual.width, 1, longestSide), numberInput(100 * usual.density, 0, 100)];
  const [seed, symmetry] = [numberInput(Number(freshSeed()), 0, 2 ** 53), choice(SYMMETRIES, "C1")];
  const wide = (field: HTMLElement): HTMLElement => Object.assign(field, { className: "field broad" });
  return {
    fields: [
      field("Side", side),
      field("Alive, %", density),
      wide(field("Seed", seed)),
      wide(field("Symmetry", symmetry)),
    ],
    read() {
      const size = { width: side.valueAsNumber, height: side.valueAsNumber };
      return [{ ...size, density: density.valueAsNumber / 100, symmetry: symmetry.value }, BigInt(seed.valueAsNumber)];
    },
  };
}

/** In the board's rule. */
export function openSoup(studio: Studio, recipe: Recipe, seed: bigint, settings: Pairs = []): void {
  studio.open({ kind: "soup", recipe, seed }, [["rule", studio.rule], ["autoplay", "true"], ...settings]);
}

/** The same kind with the next seed; or any soup, if the board is none. */
export function nextSoup(studio: Studio): void {
  const { controller } = studio;
  studio.ensureBoard();
  const open = async (): Promise<void> => {
    const soup = await controller.read((call) => call("soup"));
    openSoup(studio, soup?.recipe ?? usualSoup(studio), soup ? soup.seed + 1n : freshSeed());
  };
  controller.notice.reportIfFails(open());
}
