// `quadlife/react`: tells React's JSX about the elements. It has types only.

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type {
  QuadLife,
  QuadLifeAttributes,
  QuadLifeMarkAttributes,
  QuadLifeRace,
  QuadLifeRaceAttributes,
} from "./quadlife.js";

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "quad-life": DetailedHTMLProps<HTMLAttributes<QuadLife>, QuadLife> & QuadLifeAttributes;
      "quad-life-mark": DetailedHTMLProps<HTMLAttributes<HTMLElement>, HTMLElement> & QuadLifeMarkAttributes;
      "quad-life-race": DetailedHTMLProps<HTMLAttributes<QuadLifeRace>, QuadLifeRace> & QuadLifeRaceAttributes;
    }
  }
}
