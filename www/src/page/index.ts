// index.html: the editor around one <quad-life>.

import "./build";
import "../element/index";
import type { Widget } from "../element/widget";
import { widgets } from "../element/widgets";
import { listenForPatterns } from "./clipboard";
import { Editing } from "./editing";
import { buildHeader } from "./header";
import { Keeper } from "./keeper";
import { listenForKeys } from "./keys";
import { selectionBar } from "./selection-bar";
import { Studio } from "./studio";
import { timeline } from "./timeline";

const widget = widgets.get(document.querySelector("quad-life") as Element) as Widget;
const studio = new Studio(widget);
const [editing, keeper] = [new Editing(studio), new Keeper(studio)];
const panels = buildHeader(document.querySelector("header") as HTMLElement, studio, editing, keeper);

widget.host.append(selectionBar(studio, editing), timeline(studio));
listenForKeys(studio, editing, panels);
listenForPatterns(studio, editing);
keeper.start();

// The page works without it, only not offline.
addEventListener("load", () => navigator.serviceWorker?.register("offline.js").catch(() => {}));
