// The foot of a still picture: the substep's sentence and diagram, which the element has in a panel.

import { sentence } from "../../../shared/protocol/errors";
import { caveatOf, type Explanation } from "../../../shared/protocol/substeps";
import type { Palette, Size } from "../../../shared/protocol/view";
import { type SlantingPen, wrapped } from "../pen";
import { type Choices, diagramHeight, paintDiagram } from "./diagram";
import type { Moment } from "./inks";

const [MARGIN, SIZE, LINE] = [12, 14, 19];

/** The longest sentence has about this many letters. The foot has room for that, so a film's board keeps its size. */
const LONGEST = "n".repeat(9).concat(" ").repeat(14);

function sentenceHeight({ width, ratio }: Size): number {
  return LINE * wrapped(LONGEST, 0.85 * SIZE, width / ratio - 2 * MARGIN).length;
}

/** The diagram is left out of a picture that it would fill. */
function hasDiagram(explanation: Explanation, size: Size): boolean {
  return sentenceHeight(size) + diagramHeight(explanation) + 2 * MARGIN < (0.7 * size.height) / size.ratio;
}

/** In the picture's own pixels. */
export function footHeight(explanation: Explanation, size: Size): number {
  const diagram = hasDiagram(explanation, size) ? diagramHeight(explanation) : 0;
  return Math.min(Math.round((sentenceHeight(size) + diagram + 2 * MARGIN) * size.ratio), size.height - 1);
}

export function paintFoot(pen: SlantingPen, size: Size, palette: Palette, moment: Moment, choices: Choices): void {
  const [{ explanation, index }, { ratio }] = [moment, size];
  const [top, width] = [size.height - footHeight(explanation, size), size.width / ratio - 2 * MARGIN];
  const text = explanation.substeps[index]?.substep.text ?? sentence(caveatOf(explanation));
  const note =
    explanation.extent === "whole" ? [] : [{ x: width, y: -MARGIN - 8, text: "Only some of the substeps are shown" }];
  const lines = wrapped(text, 0.85 * SIZE, width).slice(0, sentenceHeight(size) / LINE);
  pen.fill([[0, top, size.width, size.height - top]], { colour: palette.background });
  pen.fill([[0, top, size.width, Math.ceil(ratio)]], { colour: palette.cell, alpha: 0.16 });
  const from = (down: number, paint: () => void): void =>
    pen.slant([ratio, 0, 0, ratio, MARGIN * ratio, top + down * ratio], paint);
  const texts = lines.map((text, row) => ({ x: 0, y: (row + 0.5) * LINE, text }));
  from(MARGIN - 2, () => pen.write(texts, SIZE, { colour: palette.cell }, "start"));
  from(MARGIN - 2, () => pen.write(note, 11, { colour: palette.accent }, "end"));
  if (hasDiagram(explanation, size))
    from(MARGIN + 2 + sentenceHeight(size), () => paintDiagram({ pen, palette, width }, moment, choices));
}
