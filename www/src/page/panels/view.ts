import { html, textButton } from "../../element/dom";
import { type Name, THEMES } from "../../element/settings";
import type { Tint } from "../../protocol/studio";
import type { Studio } from "../studio";
import { choice, field, row, section } from "./panel";

export function viewPanel(studio: Studio): (close: () => void) => Node[] {
  const { host, settings } = studio.widget;
  let tint: Tint = "plain";
  const setTint = (value: string): void => {
    tint = value as Tint;
    studio.adjust(() => studio.call("setTint", tint));
  };
  const toggle = (name: Name, label: string, title: string): HTMLElement => {
    const box = html("input", { type: "checkbox", checked: settings.flag(name), title });
    box.addEventListener("change", () => host.setAttribute(name, String(box.checked)));
    return html("label", { class: "toggle" }, box, label);
  };
  return (close) => {
    const themes = Object.fromEntries(
      ["auto", ...THEMES].map((theme) => [theme, theme.charAt(0).toUpperCase() + theme.slice(1)]),
    );
    const fullScreen = (): void => {
      close();
      studio.widget.attempt(
        document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
      );
    };
    return [
      section(
        "Colours",
        row(
          field(
            "Theme",
            choice(themes, settings.theme ?? "auto", (theme) =>
              theme === "auto" ? host.removeAttribute("theme") : host.setAttribute("theme", theme),
            ),
          ),
          field("Cells", choice({ plain: "Plain", age: "Coloured by age", trails: "With trails" }, tint, setTint)),
        ),
      ),
      section(
        "Board",
        toggle("grid", "Grid lines", "Lines between cells, when zoomed in (G)"),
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
  };
}
