import type { Controller } from "../../../element/controller/controller";
import { type Name, THEMES } from "../../../element/controller/settings";
import { html, textButton } from "../../../element/dom";
import { choice, field, row, section } from "./panel";

const THEME_NAMES = Object.fromEntries(
  ["auto", ...THEMES].map((theme) => [theme, theme.charAt(0).toUpperCase() + theme.slice(1)]),
);
const TINT_NAMES = { plain: "Plain", age: "Coloured by age", trails: "With trails" };

export function viewPanel(controller: Controller, close: () => void): Node[] {
  const { settings, notice } = controller;
  const toggle = (name: Name, label: string, title: string): HTMLElement => {
    const box = html("input", { type: "checkbox", checked: settings.flag(name), title });
    box.addEventListener("change", () => controller.set(name, String(box.checked)));
    return html("label", { class: "toggle" }, box, label);
  };
  /** `usual` is the choice that needs no setting. */
  const menu = (name: "theme" | "tint", names: Record<string, string>, usual: string): HTMLElement =>
    choice(names, settings[name] ?? usual, (value) => controller.set(name, value === usual ? null : value));
  const fullScreen = (): void => {
    close();
    notice.reportIfFails(
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    );
  };
  return [
    section(
      "Colours",
      row(field("Theme", menu("theme", THEME_NAMES, "auto")), field("Cells", menu("tint", TINT_NAMES, "plain"))),
    ),
    section(
      "Board",
      toggle("grid", "Grid lines", "Lines between cells, when zoomed in (G)"),
      toggle("hex", "Hexagons", "Draw cells as hexagons, which suits a hexagonal rule"),
      toggle("follow", "Follow the pattern", "Keep a moving or growing pattern in view"),
      row(
        textButton(
          document.fullscreenElement ? "Leave full screen" : "Full screen",
          "Use the whole screen",
          fullScreen,
          { hidden: !document.fullscreenEnabled },
        ),
      ),
    ),
  ];
}
