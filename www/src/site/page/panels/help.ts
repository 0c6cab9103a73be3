import { html } from "../../../element/dom";
import { KEY_GROUPS } from "../keys";
import { section } from "./panel";

export function helpPanel(): Node[] {
  const keys = (text: string): (Node | string)[] =>
    text.split(" ").map((key) => (key === "or" ? " or " : html("kbd", {}, key)));
  const groups = Object.entries(KEY_GROUPS).map(([title, rows]) =>
    section(
      title,
      html(
        "dl",
        { class: "keys" },
        ...rows.map(([pressed, does]) => html("div", {}, html("dt", {}, does), html("dd", {}, ...keys(pressed)))),
      ),
    ),
  );
  return [
    html(
      "p",
      {},
      "A cell with three live neighbours is born, and one with two or three survives. Drag to pan, and scroll or pinch to zoom. Paste or drop any pattern to open it.",
    ),
    html(
      "p",
      {},
      html("a", { href: "manual/page.html", title: "The manual" }, "Read the manual"),
      " · ",
      html("a", { href: "algorithms.html", title: "The illustrated guide" }, "See how the algorithms work"),
      ", or choose an overlay under the board.",
    ),
    ...groups,
  ];
}
