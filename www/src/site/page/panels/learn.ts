// Each way of watching an algorithm, as one press. It sets the engine, the overlay and slow motion together.

import { html, textButton } from "../../../element/dom";
import type { EngineName, Overlay } from "../../../generated/types";
import type { Studio } from "../studio";
import { row, section, troubleLine } from "./panel";

interface Algorithm {
  title: string;
  summary: string;
  /** The id of its chapter in the guide. */
  chapter: string;
  /** The engine that has substeps. */
  slow?: EngineName;
  /** The engine to run at speed, and the overlay that shows its state. */
  running: [EngineName, Overlay];
}

const ALGORITHMS: Algorithm[] = [
  {
    title: "Counting neighbours",
    summary: "Look at every cell, and count the eight around it.",
    chapter: "counting",
    slow: "naive",
    running: ["auto", "neighbours"],
  },
  {
    title: "A list of changes",
    summary: "Look only near the cells that have just changed.",
    chapter: "sparse",
    slow: "sparse",
    running: ["sparse", "candidates"],
  },
  {
    title: "Stored counts",
    summary: "Keep each cell's count, and adjust it at each birth or death.",
    chapter: "abrash",
    slow: "abrash",
    running: ["abrash", "bytes"],
  },
  {
    title: "Triplets",
    summary: "Step three cells with one lookup, and only where they may change.",
    chapter: "stafford",
    slow: "stafford",
    running: ["stafford", "triplets"],
  },
  {
    title: "Four bits a cell",
    summary: "Count for sixteen cells at once, by adding shifted words.",
    chapter: "nibbles",
    slow: "nibble",
    running: ["nibble", "nibbles"],
  },
  {
    title: "QuickLife",
    summary: "Step 2×2 cells by lookup, and let quiet regions sleep.",
    chapter: "stagger",
    slow: "quicklife",
    running: ["quicklife", "regions"],
  },
  {
    title: "Plotted gliders",
    summary: "Take escaped gliders off the board, and calculate where they are.",
    chapter: "plotted",
    running: ["simd", "tracks"],
  },
  {
    title: "HashLife",
    summary: "Store each distinct square once, together with its future.",
    chapter: "hashlife",
    slow: "gosper",
    running: ["hashlife", "tree"],
  },
  {
    title: "StreamLife",
    summary: "Keep gliders that fly in opposite directions in separate trees.",
    chapter: "streamlife",
    running: ["streamlife", "streams"],
  },
];

export function learnPanel(studio: Studio, close: () => void): Node[] {
  const [{ controller }, { line, attempt }] = [studio, troubleLine()];
  const watch = (engine: EngineName, overlay: Overlay | null, isSlow: boolean) => (): Promise<void> =>
    attempt(async () => {
      studio.ensureBoard();
      if (isSlow) await controller.pause();
      // First, since it is what may be refused.
      await controller.setEngine(engine);
      // A speed or a stride in generations does not suit substeps, nor the other way round.
      if (isSlow !== controller.settings.flag("slow"))
        for (const name of ["speed", "stride"] as const) controller.set(name, null);
      controller.set("overlay", overlay);
      for (const name of ["slow", "skip"] as const) controller.set(name, isSlow ? "" : null);
      controller.viewpoint.fit();
      close();
    });
  const entry = ({ title, summary, chapter, slow, running }: Algorithm): HTMLElement => {
    const button = (label: string, hint: string, action: () => unknown): HTMLElement =>
      textButton(label, hint, action, { "aria-label": `${label}: ${title}` });
    return section(
      title,
      html(
        "p",
        {},
        summary,
        " ",
        html("a", { href: `algorithms.html#${chapter}`, "aria-label": `Read about ${title}` }, "Read about it"),
      ),
      row(
        ...(slow ? [button("Slow motion", "Watch it make one generation", watch(slow, null, true))] : []),
        button("Overlay", "See what it knows while the board plays", watch(...running, false)),
      ),
    );
  };
  return [
    html(
      "p",
      {},
      "Watch an algorithm work on this board, or read ",
      html("a", { href: "algorithms.html" }, "the guide"),
      " to them all.",
    ),
    row(
      textButton(
        "Back to the plain board",
        "No overlay, no slow motion, and the fastest engine",
        watch("auto", null, false),
      ),
    ),
    line,
    ...ALGORITHMS.map(entry),
  ];
}
