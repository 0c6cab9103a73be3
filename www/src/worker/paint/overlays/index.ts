import type { Overlay } from "../../../generated/types";
import type { OverlayPainter } from "../scene";
import { changes } from "./changes";
import { bytes, candidates, triplets } from "./classics";
import { neighbours } from "./neighbours";
import { nibbles } from "./nibbles";
import { own } from "./own";
import { regions } from "./regions";
import { streams } from "./streams";
import { tracks } from "./tracks";
import { tree } from "./tree";

export const OVERLAY_PAINTERS: Record<Overlay, OverlayPainter> = {
  candidates,
  bytes,
  triplets,
  regions,
  nibbles,
  tree,
  streams,
  neighbours,
  changes,
  tracks,
  own,
};
