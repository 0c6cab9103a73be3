// index.html: the editor around one <quad-life>.

import "./build";
import "../../element/index";
import { type Widget, widgets } from "../../element/widget";
import { listenForPatterns } from "./clipboard";
import { Editing } from "./editing";
import { buildHeader } from "./header";
import { listenForKeys } from "./keys";
import { markBar } from "./mark-bar";
import { palette } from "./palette";
import { startSaving } from "./saving/index";
import { selectionBar } from "./selection-bar";
import { Studio } from "./studio";
import { timeline } from "./timeline";
import { Timing } from "./timing";

const widget = widgets.get(document.querySelector("quad-life") as Element) as Widget;
const studio = new Studio(widget);
const [editing, autosave] = [new Editing(studio), startSaving(studio.controller)];
const timing = new Timing(studio, editing);
const panels = buildHeader(document.querySelector("header") as HTMLElement, studio, editing, timing, autosave);

widget.host.append(
  palette(studio, editing),
  selectionBar(studio, editing, timing, panels),
  markBar(editing),
  timeline(studio),
);
listenForKeys(studio, editing, timing, panels);
listenForPatterns(studio, editing);

// The service worker fetches all of the site. That must not slow the files that the first board is waiting for.
new Promise((resolve) => studio.controller.events.on("frame", resolve)).then(() => {
  navigator.serviceWorker?.register("offline.js").catch(() => {
    // The page works without it, only not offline.
  });
});
