// Pictures to keep, one after another: a generation apart, or several, or in slow motion a substep.

import type { Board } from "../generated/quadlife-engine";
import type { Rect } from "../generated/types";
import { lifeError } from "../shared/protocol/errors";
import { around, indexAt, type Position, shownOf } from "../shared/protocol/substeps";
import type { Shot } from "../shared/protocol/view";
import { approachByStrides, Explainer, stageOf } from "./explainer";
import { paintMarks } from "./paint/marks";
import type { SlantingPen } from "./paint/pen";
import { paintSubstep } from "./paint/slow/board";
import { footHeight, paintFoot } from "./paint/slow/foot";
import { paintTable, tableHeight } from "./paint/table";
import { type Painted, type Painter, paintShot, type Subject, sceneOf } from "./picture";

/** All that a board covers in the frames of a film, so that no phase of an oscillator is cropped. */
export function sweptBy(board: Board, frames: number, step: bigint): Rect | null {
  const [fork, areas] = [board.fork(), [] as Rect[]];
  try {
    for (let frame = 0; frame < frames; frame++) {
      while (!fork.seek(0, board.generation() + BigInt(frame) * step, 1000));
      areas.push(...[fork.bounds(false) ?? []].flat());
    }
    return around(areas);
  } finally {
    fork.free();
  }
}

export class Reel {
  readonly #explainer = new Explainer();
  /** Those of the next picture. */
  #generation: bigint;
  #substep: Position;

  /** It moves the subject's board. The first picture is of `generation`, and each is `step` after the last. */
  constructor(
    private readonly subject: Subject<Board>,
    private readonly painter: Painter<Board>,
    private shot: Shot,
    private readonly step = 1n,
    generation = subject.status.generation,
  ) {
    [this.#generation, this.#substep] = [generation, shot.slow?.substep ?? 0];
  }

  /** Works towards the next picture for about this long, and says whether that can now be painted. */
  wind(millis: number): boolean {
    const [{ board }, { slow }, goal] = [this.subject, this.shot, this.#generation];
    return (
      (!slow || approachByStrides(board, { gesture: 0, goal, millis }, slow.stride)) && board.seek(0, goal, millis)
    );
  }

  paint(pen: SlantingPen): Painted<Board> {
    const [{ board, status }, generation] = [this.subject, this.#generation];
    // A fork has an id of its own. Under the first board's, its trails carry on.
    const subject = { ...this.subject, status: { ...board.status(), id: status.id } };
    const painted = this.#paintSubstep(subject, pen) ?? this.#paintGeneration(subject, pen);
    const aimedAt = this.shot.aimedAt === undefined ? undefined : generation;
    this.shot = { ...this.shot, camera: painted.scene.camera, aimedAt };
    return painted;
  }

  #paintGeneration(subject: Subject<Board>, pen: SlantingPen): Painted<Board> {
    this.#generation += this.step;
    const [shot, painter, { size, look }] = [this.shot, this.painter, this.shot];
    if (look.overlay !== "nibbles" || !look.hasTable) return paintShot(subject, shot, painter, pen);
    const painted = paintShot(
      subject,
      { ...shot, size: { ...size, height: size.height - tableHeight(size) } },
      painter,
      pen,
    );
    if (painted.inspection) paintTable(pen, size, look, painted.inspection);
    return painted;
  }

  #paintSubstep(subject: Subject<Board>, pen: SlantingPen): Painted<Board> | null {
    const [{ shot, painter }, { slow, size, look }] = [this, this.shot];
    if (!slow) return null;
    const explanation = this.#explainer.explain(subject, slow, sceneOf(subject, shot, painter, pen).view.area);
    if (explanation.fault) throw lifeError("argument", explanation.fault);
    const index = indexAt(explanation, slow, this.#substep);
    if (index === undefined)
      throw lifeError("argument", `this step has no substep of the kind “${String(this.#substep).slice(0, 40)}”`);

    const height = size.height - (look.hasLegend ? footHeight(explanation, size) : 0);
    const above = { ...shot, size: { ...size, height }, look: { ...look, hasLegend: false } };
    const painted = paintShot({ ...subject, stage: stageOf(explanation, slow) }, above, painter, pen);
    paintSubstep(painted.scene, { explanation, index });
    paintMarks(painted.scene);
    if (look.hasLegend) paintFoot(pen, size, look.palette, { explanation, index }, slow);

    const next = shownOf(explanation, slow).find((other) => other > index);
    this.#substep = next ?? "first";
    if (next === undefined) this.#generation += explanation.generations;
    return painted;
  }
}
