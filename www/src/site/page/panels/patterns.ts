import { html, textButton } from "../../../element/dom";
import { fetchSource } from "../../../element/source";
import type { LibraryEntry, Pairs } from "../../../generated/types";
import type { Source } from "../../../shared/protocol/calls";
import { followLink } from "../clipboard";
import type { Editing } from "../editing";
import { filePicker } from "../files";
import type { Autosave } from "../saving/autosave";
import { openSoup, soupFields, usualSoup } from "../soups";
import type { Studio } from "../studio";
import { drawer, field, form, row, section } from "./panel";
import { recentWork } from "./recent";
import { thumbnail } from "./thumbnail";

type Open = Studio["open"];

/** What is best to watch comes first. */
const FIRST_SHELVES = ["Guns", "Spaceships", "Puffers", "Infinite growth", "Methuselahs", "Oscillators"];

/** Small things are watched slowly and in place. The rest run faster, with the camera following. */
function showing({ category, isHexagonal }: LibraryEntry): Pairs {
  const pace = { "Still lifes": 4, Oscillators: 8, Spaceships: 15, Guns: 30, WireWorld: 10, History: 20 }[category];
  const follows = pace === undefined || category === "Spaceships";
  const settings: Pairs = [
    ["speed", String(pace ?? 60)],
    ["autoplay", "true"],
  ];
  if (isHexagonal) settings.push(["hex", "true"]);
  return follows ? [...settings, ["follow", "true"]] : settings;
}

function card(studio: Studio, entry: LibraryEntry, open: Open, place: (source: Source) => void): HTMLElement {
  const source: Source = { kind: "named", name: entry.id };
  const credit = [entry.discoverer, entry.year].filter(Boolean).join(", ");
  const opener = textButton("", `Open ${entry.name}`, () => open(source, showing(entry)), { class: "open" });
  opener.append(
    thumbnail(studio.controller, () => source),
    html("span", {}, html("b", {}, entry.name), " ", html("small", {}, credit), html("span", {}, entry.blurb)),
  );
  return html(
    "li",
    {},
    opener,
    textButton("Place", "Place it in the current board", () => place(source), { "aria-label": `Place ${entry.name}` }),
  );
}

function library(
  studio: Studio,
  entries: LibraryEntry[],
  search: HTMLInputElement,
  open: Open,
  place: (source: Source) => void,
): Node[] {
  const cards = entries.map((entry) => ({ entry, element: card(studio, entry, open, place) }));
  const sections = [...new Set([...FIRST_SHELVES, ...entries.map(({ category }) => category)])].map((category) =>
    section(
      category,
      html(
        "ul",
        { class: "cards" },
        ...cards.filter(({ entry }) => entry.category === category).map(({ element }) => element),
      ),
    ),
  );
  const nothing = html("p", { hidden: true, role: "status" }, "No pattern in the library matches that.");
  search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const { entry, element } of cards)
      element.hidden = !words.every((word) => Object.values(entry).join(" ").toLowerCase().includes(word));
    for (const part of sections) part.hidden = !part.querySelector("li:not([hidden])");
    nothing.hidden = sections.some((part) => !part.hidden);
  });
  return [...sections, nothing];
}

function soupForm(studio: Studio, close: () => void): HTMLElement {
  const { fields, read } = soupFields(usualSoup(studio), 16384);
  const start = (): void => {
    close();
    openSoup(studio, ...read(), [["speed", "30"]]);
  };
  const title = "The same seed always gives the same soup. N gives the next.";
  return form(start, ...fields, html("button", { class: "primary", title }, "Make soup"));
}

function textForm(studio: Studio, open: Open, close: () => void): HTMLElement {
  const text = html("textarea", {
    rows: 3,
    required: true,
    spellcheck: "false",
    "aria-label": "Pattern or address",
    title: "RLE, another format, an apgcode, or a file's address",
  });
  const start = (): void => {
    const data = text.value;
    if (followLink(data) || studio.takeIfRuleFile(data)) close();
    else
      open(
        /^https?:\/\/\S+$/.test(data.trim()) ? (signal) => fetchSource(data.trim(), signal) : { kind: "text", data },
      );
  };
  return form(start, text, html("button", { class: "primary", title: "Open it" }, "Open"));
}

export async function patternsPanel(
  studio: Studio,
  editing: Editing,
  autosave: Autosave,
  close: () => void,
): Promise<Node[]> {
  const open: Open = (source, settings) => {
    close();
    studio.open(source, settings);
  };
  const place = (source: Source): void => {
    close();
    editing.hold(source);
  };
  const file = filePicker(studio, close);
  const blank = (): void => {
    open({ kind: "empty" }, [
      ["rule", studio.rule],
      ["grid", "true"],
      ["speed", "15"],
    ]);
    editing.choose("draw");
  };
  const recent = await recentWork(studio.controller, autosave, close);
  const search = html("input", { type: "search", "data-focus": true, placeholder: "gun, Gosper, period 3…" });
  return [
    row(
      textButton("Empty board", "Start drawing on an empty board", blank),
      textButton("Open a file", "A pattern in any format, with its .rule file if it needs one", () => file.click()),
      file,
    ),
    html(
      "div",
      {},
      drawer("Random soup", soupForm(studio, close)),
      drawer("From text or an address", textForm(studio, open, close)),
      recent && drawer("Your recent work", recent),
    ),
    field("Search the library", search),
    ...library(studio, await studio.controller.ask("library"), search, open, place),
  ];
}
