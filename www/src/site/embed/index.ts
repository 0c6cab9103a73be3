// embed.html: one board, described by a link's fragment, for hosts that allow only iframes.

import "../../element/index";
import { fromFragment } from "../../element/controller/links";
import { fetchSource } from "../../element/source";
import { type Widget, widgets } from "../../element/widget";
import { useBuild } from "../../element/worker";

useBuild();
const { controller } = widgets.get(document.querySelector("quad-life") as Element) as Widget;

function open(): void {
  const { hash } = location;
  if (hash.length > 1) controller.fetch((signal) => fromFragment(controller, hash, (src) => fetchSource(src, signal)));
}

addEventListener("hashchange", open);
open();
