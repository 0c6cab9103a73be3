// `quadlife/react`: tells React's JSX about the two elements. It has types only.

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { QuadLife, QuadLifeAttributes, QuadLifeRace, QuadLifeRaceAttributes } from "./quadlife.js";

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "quad-life": DetailedHTMLProps<HTMLAttributes<QuadLife>, QuadLife> & QuadLifeAttributes;
      "quad-life-race": DetailedHTMLProps<HTMLAttributes<QuadLifeRace>, QuadLifeRace> & QuadLifeRaceAttributes;
    }
  }
}
