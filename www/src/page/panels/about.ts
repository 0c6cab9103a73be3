import { html } from "../../element/dom";
import { sentence } from "../../element/numbers";
import type { Studio } from "../studio";
import { section } from "./panel";

export function aboutPanel({ about, frame, widget }: Studio): Node[] {
  const warnings = widget.loader.loaded?.warnings ?? [];
  return [
    section(
      about.name || "Untitled",
      html("p", { class: "soft" }, [about.author, frame?.rule].filter(Boolean).join(" · ")),
      html("p", { class: "comments" }, about.comments.join("\n") || "This pattern has no comments."),
    ),
    ...(warnings.length > 0
      ? [section("When it was read", ...warnings.map((warning) => html("p", {}, sentence(warning))))]
      : []),
  ];
}
