// Pictures of the view or the selection.

import { html, setText, textButton } from "../../../element/dom";
import type { Rect } from "../../../generated/types";
import type { Call, Film } from "../../../shared/protocol/calls";
import { sharpZoom } from "../../../shared/protocol/camera";
import { lifeError, messageOf, sentence } from "../../../shared/protocol/errors";
import { HEX_ROW, type Shot } from "../../../shared/protocol/view";
import type { Studio } from "../studio";
import { choice, field, form, numberInput, row, section } from "./panel";

/** The board's name, as part of a file's. */
export function fileNameOf(studio: Studio): string {
  const words = studio.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  return words.replace(/^-|-$/g, "").slice(0, 60) || "pattern";
}

export function download(studio: Studio, extension: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  html("a", { href, download: `${fileNameOf(studio)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const SIZES = {
  "": "As it is shown",
  "1200x630": "Social card, 1200 × 630",
  "1920x1080": "Slide, 1920 × 1080",
  "1080x1080": "Square, 1080 × 1080",
  other: "Another size",
};

/** A GIF is made in CSS pixels and cut to a size that feeds accept. Without an `area`, it is of the view. */
function shotOf({ controller }: Studio, area: Rect | null, isGif: boolean): Shot {
  const shown = controller.shot();
  const [{ size }, { camera }] = [shown, controller.viewpoint];
  const look = { ...shown.look, showsCursor: false, hasLegend: !area, sparesCells: !isGif };
  if (area) {
    // Among hexagons the selection leans, and its cells' tips reach beyond their rows.
    const [across, down] = look.hex
      ? [area.width + area.height / 2, area.height * HEX_ROW + 0.5]
      : [area.width, area.height];
    const zoom = sharpZoom(Math.min(24, (isGif ? 960 : 2048) / Math.max(across, down)), 1);
    const [width, height] = [Math.ceil(across * zoom), Math.ceil(down * zoom)];
    return {
      look,
      slow: shown.slow,
      size: { width, height, ratio: 1 },
      camera: { x: area.x + area.width / 2, y: area.y + area.height / 2, zoom },
    };
  }
  if (!isGif) return { ...shown, look, camera };
  const zoom = sharpZoom(camera.zoom * Math.min(1, (1280 * size.ratio) / Math.max(size.width, size.height)), 1);
  const pixels = (length: number): number => Math.max(1, Math.round((length / size.ratio / camera.zoom) * zoom));
  return {
    ...shown,
    look,
    size: { width: pixels(size.width), height: pixels(size.height), ratio: 1 },
    camera: { ...camera, zoom },
  };
}

/** What `shot` shows, and a little more if the shapes differ, in a picture of another size. */
function resized(shot: Shot, width: number, height: number): Shot {
  const { size, camera } = shot;
  if (width === size.width && height === size.height) return shot;
  const scale = (camera.zoom ?? 1) * size.ratio * Math.min(width / size.width, height / size.height);
  // Lines and labels grow with a large picture, which will be shown smaller.
  const ratio = Math.max(1, Math.floor(Math.min(width / 600, height / 300)));
  return { ...shot, size: { width, height, ratio }, camera: { ...camera, zoom: sharpZoom(scale / ratio, ratio) } };
}

/** Its `size` is `null` while the picture is to be as large as its subject is. */
function sizeFields(): { element: HTMLElement; size(): [number, number] | null } {
  const sides = [numberInput(1200, 16, 8192), numberInput(630, 16, 8192)] as const;
  const fields = [field("Width", sides[0]), field("Height", sides[1])];
  const show = (value: string): void => {
    for (const field of fields) field.hidden = value !== "other";
  };
  const menu = choice(SIZES, "", show);
  show("");
  const size = (): [number, number] | null => {
    if (menu.value !== "other") return menu.value ? (menu.value.split("x").map(Number) as [number, number]) : null;
    if (!sides.every((side) => side.checkValidity()))
      throw lifeError("argument", "width and height must be from 16 to 8192");
    return [sides[0].valueAsNumber, sides[1].valueAsNumber];
  };
  return { element: row(field("Size", menu), ...fields), size };
}

async function film(
  studio: Studio,
  shot: (call: Call) => Promise<Shot>,
  plan: Film,
  progress: HTMLProgressElement,
  isCancelled: () => boolean,
): Promise<void> {
  const { controller } = studio;
  await controller.read(async (call) => call("startGif", await shot(call), plan));
  try {
    while (!isCancelled()) {
      const outcome = await controller.ask("continueGif");
      if (outcome instanceof Blob) return download(studio, "gif", outcome);
      progress.value = outcome / plan.frames;
    }
  } finally {
    await controller.ask("cancelGif");
  }
}

export function pictureSection(studio: Studio, closed: AbortSignal): HTMLElement {
  const hasSelection = Boolean(studio.tools?.selection);
  const subject = choice(
    { view: "The view", ...(hasSelection ? { selection: "The selection" } : {}) },
    hasSelection ? "selection" : "view",
  );
  const [frames, step, rate] = [numberInput(60, 1, 2000), numberInput(1, 1, 2 ** 50), numberInput(10, 1, 50)];
  const [progress, trouble] = [
    html("progress", { value: 0, "aria-label": "Export progress" }),
    html("p", { role: "alert" }),
  ];
  let isCancelled = false;
  const cancel = textButton("Cancel", "Stop the export", () => {
    isCancelled = true;
  });
  const [working, gifButton] = [
    row(progress, cancel),
    html("button", { title: "Save a looping GIF, from this generation on" }, "GIF"),
  ];
  working.hidden = true;

  const { element: sizes, size } = sizeFields();
  const shot = async (call: Call, isGif: boolean): Promise<Shot> => {
    const selection = (subject.value === "selection" && studio.tools?.selection) || null;
    const area = selection && isGif ? await call("selectionWithPhases") : selection;
    const [natural, wanted] = [shotOf(studio, area, isGif), size()];
    return wanted ? resized(natural, ...wanted) : natural;
  };
  const attempt = (work: Promise<unknown>): Promise<void> =>
    work.then(
      () => setText(trouble, ""),
      (error) => setText(trouble, sentence(messageOf(error))),
    );
  const still = (format: "png" | "svg") => (): Promise<void> => {
    const made = studio.controller.read(async (call) => call(format, await shot(call, false)));
    return attempt(made.then((file) => download(studio, format, file)));
  };
  const gif = async (): Promise<void> => {
    [isCancelled, working.hidden, gifButton.disabled, progress.value] = [false, false, true, 0];
    const plan = {
      frames: frames.valueAsNumber,
      step: BigInt(step.valueAsNumber),
      hundredths: Math.round(100 / rate.valueAsNumber),
    };
    await attempt(
      film(
        studio,
        (call) => shot(call, true),
        plan,
        progress,
        () => isCancelled || closed.aborted,
      ),
    );
    [working.hidden, gifButton.disabled] = [true, false];
  };
  return section(
    "Picture",
    sizes,
    row(
      field("Of", subject),
      textButton("PNG", "Save as a PNG picture", still("png")),
      textButton("SVG", "Save as an SVG drawing", still("svg")),
    ),
    form(gif, field("Frames", frames), field("Gens each", step), field("A second", rate), gifButton),
    working,
    trouble,
  );
}
