// embed.html: one board, described by a link's fragment, for hosts that allow only iframes.

import "../element/index";
import { openFragment } from "../element/links";
import { useBuild } from "../element/thread";
import type { Widget } from "../element/widget";
import { widgets } from "../element/widgets";

useBuild();
const widget = widgets.get(document.querySelector("quad-life") as Element) as Widget;

/** The board shows a failure itself. */
function open(): void {
  if (location.hash.length > 1) openFragment(widget, location.hash, []).catch(() => {});
}

addEventListener("hashchange", open);
open();
