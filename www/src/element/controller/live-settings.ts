// What a setting does when it changes under a board that has loaded.

import type { Outcome } from "../../shared/protocol/calls";
import { lifeError } from "../../shared/protocol/errors";
import type { Parts } from "./parts";
import type { Player } from "./player";
import { newGesture } from "./remote-board";
import type { Name } from "./settings";
import { progressOf } from "./state";
import { STOP_NAMES } from "./stops";

/** These change the cells or the generation, so they wait for a long run to end. The rest do not. */
const IN_ORDER: Name[] = ["rule", "gen", "autoplay", "check", "substep"];

export interface Applier {
  /** Takes on a command's outcome. Only from within a turn. */
  absorb(outcome: Outcome): Promise<void>;
  /** What the board's rule would be without the setting. */
  ownRule(): string;
}

export class LiveSettings {
  /** Changed, and not yet applied. */
  readonly #waiting = new Set<Name>();
  #genSignal = AbortSignal.abort();

  constructor(
    private readonly parts: Parts,
    private readonly player: Player,
    private readonly applier: Applier,
  ) {}

  /** Changes made together are applied together. Resolves when this one is. A failure is shown, not thrown. */
  apply(name: Name): Promise<void> {
    const { machine, tasks, notice } = this.parts;
    const isRunning = progressOf(machine.state) !== null;
    this.#waiting.add(name);
    if (name === "gen" && isRunning) this.player.stopRuns();
    if (name === "gen") this.#genSignal = this.player.runSignal;
    const now = (): Promise<void> => this.#applyAll(this.#take((name) => !IN_ORDER.includes(name)));
    const inOrder = (): Promise<void> => this.#applyAll(this.#take(() => true));
    return notice.reportIfFails(
      isRunning && !IN_ORDER.includes(name) ? Promise.resolve().then(now) : tasks.run(inOrder),
    );
  }

  isWaiting(name: Name): boolean {
    return this.#waiting.has(name);
  }

  /** For changes that a load has taken into account. */
  skip(isCovered: (name: Name) => boolean): void {
    this.#take(isCovered);
  }

  #take(isWanted: (name: Name) => boolean): Name[] {
    return [...this.#waiting].filter((name) => isWanted(name) && this.#waiting.delete(name));
  }

  async #applyAll(changed: Name[]): Promise<void> {
    const [{ board, settings, stops, viewpoint, notice, turns, machine }, { player }] = [this.parts, this];
    const has = (...names: Name[]): boolean => names.some((name) => changed.includes(name));
    if (!board.status || changed.length === 0) return;

    notice.clear("failure");
    for (const fault of changed.map((name) => settings.fault(name))) if (fault) notice.tellAuthor(fault);
    if (has("rule", "engine")) await turns.run(() => this.#configure(has("rule")));
    // On the page, marks are the document's, and the setting only asks for a change.
    if (has("marks") && board.status.tools)
      await turns.run(() =>
        board
          .prepareEdit({ marks: settings.given("marks") ?? "" })()
          .then(this.applier.absorb),
      );
    if (has(...STOP_NAMES)) await stops.read();
    if (has("follow") && settings.flag("follow")) {
      const { zoom } = settings.camera;
      viewpoint.reaim({ wanted: { zoom }, chosen: { zoom }, isPinned: false });
    }
    for (const part of ["x", "y", "zoom"] as const) if (has(part)) viewpoint.choose({ [part]: settings.camera[part] });
    if (has("gen") && stops.gen !== undefined)
      await notice.reportIfFails(player.runTo(newGesture(), stops.gen, this.#genSignal));
    // Only a run is checked, and this one goes nowhere.
    if (has("check") && settings.flag("check"))
      await notice.reportIfFails(player.runTo(newGesture(), board.status.generation, player.runSignal));
    if (has("probe")) viewpoint.point(settings.probe);
    if (has("autoplay") && !settings.flag("autoplay")) machine.send({ what: "pause" });
    if (has("autoplay")) player.autoplay();
    player.replan();
    await turns.run(() => player.draw());
    if (has("gen", "slow", "substep")) this.showSubstep();
  }

  /** Goes to the one that the settings name. Call it once the board is drawn at its `gen`. */
  showSubstep(): void {
    const { settings, substeps, notice } = this.parts;
    const position = settings.slow?.substep ?? 0;
    if (!substeps.show(position) && !substeps.explanation?.fault)
      notice.tellAuthor(
        lifeError("argument", `this step has no substep of the kind “${String(position).slice(0, 40)}”`),
      );
  }

  /** Each of the rule and the engine may need the other. If they cannot go together, whichever can is used. */
  async #configure(isRuleChanged: boolean): Promise<void> {
    const { board, settings, notice } = this.parts;
    const [rule, { engine }] = [isRuleChanged ? (settings.text("rule") ?? this.applier.ownRule()) : null, settings];
    const attempts = [() => board.configure(rule, engine)];
    if (rule !== null)
      attempts.push(
        () => board.configure(rule, null),
        () => board.configure(null, engine),
      );
    for (const attempt of attempts) {
      try {
        return await this.applier.absorb(await attempt());
      } catch (error) {
        // The first failure is the one that says what is wrong.
        if (attempt === attempts[0]) notice.report(error);
      }
    }
  }
}
