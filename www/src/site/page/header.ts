// The bar above the board: the pattern's name, the tools, and the way to each panel.

import { html, iconButton, setText, textButton } from "../../element/dom";
import { ICONS } from "../../element/icons";
import { pasteFromClipboard } from "./clipboard";
import type { Editing, ToolName } from "./editing";
import { PAGE_ICONS } from "./icons";
import { aboutPanel } from "./panels/about";
import { AnalysePanel } from "./panels/analyse";
import { helpPanel } from "./panels/help";
import { lanesPanel } from "./panels/lanes";
import { learnPanel } from "./panels/learn";
import { type Panels, panel } from "./panels/panel";
import { patternsPanel } from "./panels/patterns";
import { rulePanel } from "./panels/rule";
import { sharePanel } from "./panels/share";
import { viewPanel } from "./panels/view";
import type { Autosave } from "./saving/autosave";
import type { Studio } from "./studio";
import type { Timing } from "./timing";

function toolbar(studio: Studio, editing: Editing): HTMLElement {
  const tools: [ToolName, string, string, string][] = [
    ["pan", "Pan", PAGE_ICONS.pan, "H"],
    ["draw", "Draw", ICONS.draw, "D"],
    ["erase", "Erase", PAGE_ICONS.erase, "E"],
    ["select", "Select", PAGE_ICONS.select, "S"],
    ["mark", "Mark", PAGE_ICONS.mark, "K"],
  ];
  const buttons = tools.map(
    ([name, label, path, key]) => [name, iconButton(label, path, key, () => editing.choose(name))] as const,
  );
  const showTool = (): void => {
    for (const [name, button] of buttons) button.setAttribute("aria-pressed", String(name === editing.toolName));
  };
  editing.addEventListener("change", showTool);
  showTool();
  const undo = iconButton("Undo", PAGE_ICONS.undo, "Ctrl+Z", () => editing.travel("undo"), { disabled: true });
  const redo = iconButton("Redo", PAGE_ICONS.redo, "Ctrl+Y", () => editing.travel("redo"), { disabled: true });
  const showTravel = (): void => {
    undo.toggleAttribute("disabled", !editing.canTravel("undo"));
    redo.toggleAttribute("disabled", !editing.canTravel("redo"));
  };
  studio.onStatus(showTravel);
  const paste = iconButton("Paste", PAGE_ICONS.paste, "Ctrl+V", () => pasteFromClipboard(studio, editing));
  return html(
    "div",
    { class: "tools", role: "group", "aria-label": "Tools" },
    ...buttons.map(([, button]) => button),
    html("hr"),
    paste,
    undo,
    redo,
  );
}

export function buildHeader(
  header: HTMLElement,
  studio: Studio,
  editing: Editing,
  timing: Timing,
  autosave: Autosave,
): Panels {
  const chrome = header.parentElement as HTMLElement;
  const analysis = new AnalysePanel(studio, timing);
  const panels: Panels = {
    about: panel(chrome, "About this pattern", (close, closed) => aboutPanel(studio, close, closed)),
    patterns: panel(chrome, "Patterns", (close) => patternsPanel(studio, editing, autosave, close)),
    rule: panel(chrome, "Rule", (close) => rulePanel(studio, close)),
    view: panel(chrome, "View", (close) => viewPanel(studio.controller, close)),
    learn: panel(chrome, "Algorithms", (close) => learnPanel(studio, close)),
    analyse: panel(chrome, "Analyse", (close, closed) => analysis.content(close, closed)),
    lanes: panel(chrome, "Lanes and phases", (close, closed) => lanesPanel(studio, editing, close, closed)),
    share: panel(chrome, "Share", (_, closed) => sharePanel(studio, closed)),
    help: panel(chrome, "Keys and help", helpPanel),
  };
  const opener = (name: keyof Panels & keyof typeof PAGE_ICONS, label: string, title: string): HTMLButtonElement => {
    const button = iconButton(label, PAGE_ICONS[name], null, panels[name], {
      title,
      "aria-haspopup": "dialog",
      class: name,
    });
    button.append(html("span", {}, label));
    return button;
  };
  const name = textButton("", "Its name and comments", panels.about, { class: "name", "aria-haspopup": "dialog" });
  const rule = opener("rule", "Rule", "Choose the rule and the grid");
  const menu = html(
    "nav",
    { "aria-label": "Panels" },
    opener("patterns", "Patterns", "Find something to run (L)"),
    rule,
    opener("view", "View", "Themes, grid lines and trails"),
    opener("analyse", "Analyse", "What it does, what it leaves, and a search of soups (A)"),
    opener("share", "Share", "Link, embed, download and export"),
    opener("learn", "Algorithms", "Watch an algorithm in slow motion, or read the guide"),
    html("a", { href: "algorithms.html", title: "How the algorithms work, with live figures" }, "Guide"),
    opener("help", "Help", "Keys and help (?)"),
  );
  header.append(name, toolbar(studio, editing), menu);

  const showName = (): void => {
    setText(name, studio.name || "Untitled");
    document.title = studio.name ? `${studio.name} · Quadlife` : "Quadlife";
    studio.controller.settings.put("alt", studio.name || "The board");
  };
  const showTheme = (): void => {
    chrome.dataset.theme = studio.widget.shell.theme;
  };
  studio.controller.events.on("document", showName);
  studio.controller.events.on("state", (before) => before.is === "fetching" && showName());
  studio.widget.shell.onTheme = showTheme;
  studio.onStatus(() => {
    const text = studio.rule;
    if (rule.lastChild?.textContent === text) return;
    setText(rule.lastChild as Element, text);
    rule.setAttribute("aria-label", `Rule ${text}`);
  });
  showName();
  showTheme();
  return panels;
}
