import type { Widget } from "./widget";

/** The way in for the site's own pages. Embeds do not export it. */
export const widgets = new WeakMap<Element, Widget>();
