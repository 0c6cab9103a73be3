// The scrubber, with the population charted on it, and the pointer's coordinates beside it.

import { html, setText, svg } from "../element/dom";
import { brief, grouped } from "../element/numbers";
import type { Studio } from "./studio";

/** Longer timelines are scrubbed in this many steps. */
const STEPS = 10_000n;

export function timeline(studio: Studio): HTMLElement {
  const { widget } = studio;
  const area = svg("path");
  const chart = svg("svg", { viewBox: "0 0 1000 100", preserveAspectRatio: "none", "aria-hidden": "true" }, area);
  const slider = html("input", {
    type: "range",
    min: 0,
    max: 0,
    value: 0,
    "aria-label": "Timeline",
    title: "Drag through time. The chart is the population.",
  });
  const [peak, place] = [
    html("small", { class: "peak" }),
    html("small", { class: "place", title: "The cell under the pointer" }),
  ];
  let [first, span, isScrubbing, chartedAt] = [0n, 0n, false, 0];
  const steps = (): bigint => (span < STEPS ? span : STEPS);

  const showChart = (samples: Float64Array): void => {
    let [top, path] = [0, "M0 100"];
    for (let i = 1; i < samples.length; i += 2) top = Math.max(top, samples[i] as number);
    for (let i = 0; i < samples.length; i += 2) {
      const x = (1000 * ((samples[i] as number) - Number(first))) / Number(span || 1n);
      path += `L${x.toFixed(1)} ${(100 - (92 * (samples[i + 1] as number)) / (top || 1)).toFixed(1)}`;
    }
    area.setAttribute("d", `${path}V100z`);
    setText(peak, span > 0n ? `peak ${brief(top)}` : "");
  };

  studio.on("frame", () => {
    const { frame } = studio;
    // Ten times a second is plenty while it plays.
    if (!frame || isScrubbing || (widget.player.playing && performance.now() - chartedAt < 100)) return;
    const charted = BigInt(frame.chart.at(-2) ?? 0);
    [first, chartedAt] = [frame.earliest, performance.now()];
    span = (charted > frame.generation ? charted : frame.generation) - first;
    slider.max = String(steps());
    slider.value = String(span ? ((frame.generation - first) * steps()) / span : 0);
    slider.setAttribute("aria-valuetext", `Generation ${grouped(frame.generation)}`);
    showChart(frame.chart);
  });
  widget.host.addEventListener("pause", () => widget.player.redraw());

  slider.addEventListener("input", () => {
    const goal = first + (span * BigInt(slider.value)) / (steps() || 1n);
    if (widget.player.playing) widget.pause();
    widget.attempt(widget.goto(goal, isScrubbing));
    isScrubbing = true;
  });
  slider.addEventListener("change", () => {
    isScrubbing = false;
    widget.player.redraw();
  });
  studio.on("probe", () =>
    setText(place, widget.cursor.cell ? `x ${widget.cursor.cell.x}  y ${widget.cursor.cell.y}` : ""),
  );
  return html("div", { slot: "timeline", class: "timeline" }, html("div", {}, chart, peak, slider), place);
}
