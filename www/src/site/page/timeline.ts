// The scrubber, with the population charted on it, and the pointer's coordinates beside it.

import { settled } from "../../element/controller/queue";
import { newGesture } from "../../element/controller/remote-board";
import { html, setText, svg } from "../../element/dom";
import { brief, grouped } from "../../element/numbers";
import { SAMPLE_FIELDS } from "../../generated/tables";
import { records } from "../../shared/engine/wasm";
import type { Gesture } from "../../shared/protocol/calls";
import type { Studio } from "./studio";
import { throttled } from "./throttled";
import { TimeScale } from "./time-scale";

/** Ten times a second is plenty. */
const BETWEEN_CHARTS = 100;

export function timeline(studio: Studio): HTMLElement {
  const { controller } = studio;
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
  const [highest, place] = [
    html("small", { class: "highest", title: "The chart is of samples. Analyse finds the exact peak." }),
    html("small", { class: "place", title: "The cell under the pointer" }),
  ];
  let first = 0n;
  let time = new TimeScale(0n);
  /** The step that the slider was last put on. */
  let shownStep = 0;
  /** While the slider is held, the span stays as it was, and the whole drag is one undo step. */
  let drag: Gesture | undefined;

  const showChart = async (): Promise<void> => {
    const samples = records(await controller.peek((call) => call("chart")), SAMPLE_FIELDS);
    const top = Math.max(0, ...samples.map(({ population }) => population));
    const point = (after: number, population: number): string =>
      `L${(1000 * time.shareOf(after)).toFixed(1)} ${(100 - (92 * population) / (top || 1)).toFixed(1)}`;
    const points = samples.map(({ after, population }, i) => {
      // Steady growth between two samples is a curve on a long timeline, whose steps are not even.
      const [from = { after, population }, between] = [samples[i - 1], [] as string[]];
      for (let at = 2 * from.after + 1; at < after; at *= 2)
        between.push(
          point(at, from.population + ((population - from.population) * (at - from.after)) / (after - from.after)),
        );
      return between.join("") + point(after, population);
    });
    area.setAttribute("d", `M0 100${points.join("")}V100z`);
    setText(highest, time.span > 0n ? `top of chart ${brief(top)}` : "");
  };

  const showPresent = (): void => {
    const { frame } = controller;
    if (!frame?.tools || drag !== undefined) return;
    first = frame.earliest;
    time = new TimeScale(frame.tools.latest - first);
    shownStep = Math.round(time.steps * time.shareOf(Number(frame.generation - first)));
    slider.max = String(time.steps);
    slider.value = String(shownStep);
    slider.setAttribute("aria-valuetext", `Generation ${grouped(frame.generation)}`);
    // If the engine fails here it fails the next frame too, which shows why.
    settled(showChart());
  };

  const showSoon = throttled(BETWEEN_CHARTS, showPresent);
  controller.events.on("frame", () => (controller.isPlaying ? showSoon() : showPresent()));

  controller.events.on("frame", ({ frame: { id, earliest }, before }) => {
    if (id === before?.id && earliest > before.earliest)
      controller.notice.show(
        "note",
        `To stay within its memory, the timeline now starts at generation ${grouped(earliest)}.`,
      );
  });

  slider.addEventListener("pointerdown", () => {
    drag = newGesture();
  });
  // `change` would not do: there is none if the slider ends where it began.
  for (const type of ["pointerup", "pointercancel", "blur"])
    addEventListener(type, () => {
      if (drag === undefined) return;
      drag = undefined;
      controller.redraw();
    });
  slider.addEventListener("input", () => {
    let goal = first + time.at(slider.valueAsNumber);
    // Early on a long timeline a generation has several steps, and an arrow key must still get past it.
    const way = drag === undefined ? BigInt(Math.sign(slider.valueAsNumber - shownStep)) : 0n;
    if (goal === controller.frame?.generation && goal + way >= first) goal += way;
    if (controller.isPlaying) controller.pause();
    controller.notice.reportIfFails(controller.goto(() => goal, drag));
  });
  controller.events.on("probe", () => {
    const { probe } = controller.viewpoint;
    setText(place, probe ? `x ${probe.x}  y ${probe.y}` : "");
  });
  const scale = html("small", { class: "scale", title: "How many cells wide a pixel is" });
  controller.events.on("frame", ({ frame: { camera } }) =>
    setText(scale, camera.zoom < 1 ? `1:${brief(Math.max(1 / camera.zoom, 2))}` : ""),
  );
  return html("div", { slot: "timeline", class: "timeline" }, html("div", {}, chart, highest, slider), scale, place);
}
