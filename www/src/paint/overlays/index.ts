import type { Overlay } from "../../generated/types";
import type { OverlayPainter } from "../scene";
import { changes } from "./changes";
import { neighbours } from "./neighbours";
import { nibbles } from "./nibbles";
import { regions } from "./regions";
import { tracks } from "./tracks";
import { tree } from "./tree";

export const OVERLAY_PAINTERS: Record<Overlay, OverlayPainter> = {
  regions,
  nibbles,
  tree,
  neighbours,
  changes,
  tracks,
};
