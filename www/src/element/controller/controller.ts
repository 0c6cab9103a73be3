// All that a board does, with no DOM. The element and the page show it, and pass on what people do.

import type { Edit, Point } from "../../generated/types";
import type { Call, Frame, Gesture, Outcome, Source, Status } from "../../shared/protocol/calls";
import { lifeError } from "../../shared/protocol/errors";
import type { Shot } from "../../shared/protocol/view";
import type { Command } from "./commands";
import { Emitter, type Events } from "./events";
import { LiveSettings } from "./live-settings";
import { type Fetch, Loader, type Opening } from "./loader";
import { Notice } from "./notice";
import type { Parts, Surroundings } from "./parts";
import { type Member, Player, type Tour } from "./player";
import { Queue } from "./queue";
import { type Copy, newGesture, RemoteBoard } from "./remote-board";
import { type Name, Settings } from "./settings";
import { isLoading, Machine, progressOf, type State } from "./state";
import { Stops } from "./stops";
import { Substeps } from "./substeps";
import { Viewpoint } from "./viewpoint";
import { type Visit, Visits } from "./visits";

/** A stroke under way. */
export interface PenStroke {
  lineTo(cell: Point): void;
  /** Resolves once all of the stroke is drawn. */
  lift(): Promise<void>;
}

/** Gives a command to the worker, when its turn has come. */
type Send = () => Promise<Outcome>;

/** A pause before the first frame is meant for `autoplay`, so `gen` is given this long to arrive. */
const GRACE_FOR_GEN = 1000;

/**
 * What shows a board may use the parts that hold what is to be shown: `events`, `notice`, `viewpoint`, `settings` and
 * `substeps`. The parts that talk to the worker and keep its work in order are private.
 */
export class Controller {
  readonly events = new Emitter<Events>();
  readonly notice = new Notice(this.events);
  readonly viewpoint = new Viewpoint(this.events, () => this.settings.flag("hex"));
  readonly settings: Settings;
  readonly substeps: Substeps;
  /** For the group of synced boards that this one may join, and for nothing else. */
  readonly member: Member;
  /** The board whose clock this one shares. */
  leader: Controller | null = null;
  /** Awaited after the document changes, and before that is shown. The page stores its board here. */
  beforeShowing: Parts["beforeShowing"] = async () => undefined;
  readonly #machine = new Machine((before) => this.events.emit("state", before));
  readonly #tasks = new Queue();
  readonly #turns = new Queue();
  readonly #board: RemoteBoard;
  readonly #stops: Stops;
  readonly #player: Player;
  readonly #visits: Visits;
  readonly #loader: Loader;
  readonly #live: LiveSettings;
  readonly #unanswered = new Set<Command>();
  #isSeen = false;
  #lastAdjustment: { gesture?: Gesture } = {};

  constructor(
    readonly surroundings: Surroundings,
    /** Finds the pattern that the element's own markup names. */
    private readonly fetchMarkup: Fetch,
  ) {
    this.#board = new RemoteBoard(surroundings.worker, {
      onLoss: () => this.redraw(),
      workerFor: surroundings.workerFor,
      isLoading: () => isLoading(this.state),
    });
    this.settings = new Settings(
      () => this.copy?.script,
      () => this.status?.guest !== undefined,
      (name) => this.events.emit("setting", name),
    );
    this.substeps = new Substeps(this.settings, this.events);
    this.#stops = new Stops(this.settings, (text) =>
      this.ask("parseGeneration", text).catch((error) => void this.notice.tellAuthor(error)),
    );
    const parts: Parts = {
      surroundings,
      events: this.events,
      machine: this.#machine,
      board: this.#board,
      settings: this.settings,
      stops: this.#stops,
      substeps: this.substeps,
      viewpoint: this.viewpoint,
      notice: this.notice,
      tasks: this.#tasks,
      turns: this.#turns,
      beforeShowing: () => this.beforeShowing(),
    };
    this.#player = new Player(parts);
    this.#visits = new Visits(parts);
    this.#live = new LiveSettings(parts, this.#player, {
      absorb: (outcome) => this.#absorb(outcome),
      ownRule: () => this.visit?.ownRule ?? "Life",
    });
    this.#loader = new Loader(parts, this.#player, this.#live, this.#visits, fetchMarkup);
    this.member = this.#player;
    this.events.on("view", (why) => why === "pan" && this.settings.flag("follow") && this.set("follow", "false"));
    this.events.on("document", () => this.notice.clear("answer"));
    // Undo, or going back to an earlier rule, may bring another engine.
    this.events.on("frame", ({ frame, before }) => before && before.engine !== frame.engine && this.#showEngine());
    this.events.on("frame", ({ frame, before }) => this.#showMismatch(frame, before));
  }

  get state(): State {
    return this.#machine.state;
  }

  /** Also while a playing board is busy with a load or a seek, after which it plays on. */
  get isPlaying(): boolean {
    return this.#machine.isPlaying;
  }

  get isSeen(): boolean {
    return this.#isSeen;
  }

  /** As last heard from the worker, which may be ahead of what is drawn. */
  get status(): Status | null {
    return this.#board.status;
  }

  /** As last drawn. */
  get frame(): Frame | null {
    return this.#player.frame;
  }

  /** The document, as of the last command that changed it. */
  get copy(): Copy | null {
    return this.#board.copy;
  }

  get visit(): Readonly<Visit> | null {
    return this.#visits.current;
  }

  get stops(): Pick<Stops, "gen" | "home" | "end"> {
    return this.#stops;
  }

  /** Generations a second, as measured. */
  get rate(): number {
    return this.#player.pace.rate;
  }

  /** The commands that the worker has not answered yet, in order. */
  get unanswered(): ReadonlySet<Command> {
    return this.#unanswered;
  }

  /** The text of rule files that any pattern may name. */
  get ruleFiles(): string[] {
    return this.#board.ruleFiles;
  }

  set ruleFiles(files: string[]) {
    this.#board.ruleFiles = files;
  }

  /** For a board that has a page to itself. The `fixed` settings stay as they are, whatever a link says. */
  fillPage(memoryLimit: number, fixed: Name[]): void {
    this.#board.memoryLimit = memoryLimit;
    this.notice.isReadByAuthor = true;
    this.#visits.fixed = [...this.#visits.fixed, ...fixed];
  }

  /** Lets a script's tour hold playing back. */
  followTour(tour: Tour): void {
    this.#player.tour = tour;
  }

  /** All that decides what the next frame shows. */
  shot(): Shot {
    return this.#player.shot();
  }

  /** Draws again soon, however often it is called. */
  redraw(): void {
    this.#player.redraw();
  }

  /** Resolves once the board has been drawn again, even if it is out of view. */
  async draw(): Promise<void> {
    await this.read(() => this.#player.draw());
  }

  #showMismatch(frame: Frame, before: Frame | null): void {
    const [{ mismatch }, shown] = [frame, before?.mismatch];
    if (shown && !mismatch) this.notice.clear("failure");
    if (!mismatch || (shown?.message === mismatch.message && before?.id === frame.id)) return;
    const { message, ...detail } = mismatch;
    const cells = [...mismatch.missing, ...mismatch.extra];
    this.viewpoint.showOneOf(cells);
    this.events.emit("mismatch", { ...detail, cells });
  }

  #showEngine(): void {
    const engine = this.#board.status?.engine ?? "auto";
    if (engine !== this.settings.engine && !this.#live.isWaiting("engine")) this.settings.put("engine", engine);
  }

  setSeen(isSeen: boolean): void {
    this.#isSeen = isSeen;
    this.#player.setVisible(isSeen);
    this.events.emit("seen");
  }

  /** For calls that need no board. */
  get ask(): Call {
    return this.#board.remote.ask;
  }

  /** Resolves once the board is as its settings describe it. Asking starts a board that has not loaded yet. */
  get ready(): Promise<void> {
    return this.#loader.ready ?? this.#loader.fetch(this.fetchMarkup);
  }

  /** Whether any pattern has been asked for. A board waits until the reader comes near. */
  get hasStarted(): boolean {
    return this.#loader.ready !== null;
  }

  /** Whether there is no board because a load failed, and no other is on its way. */
  get hasFailed(): boolean {
    return this.#loader.hasFailed;
  }

  /** Loads the pattern that an address names, at its `gen`. A newer load replaces this one. */
  fetch(fetch: Fetch): Promise<void> {
    return this.#loader.fetch(fetch);
  }

  /** Loads a pattern that a program has handed over, at its own generation. */
  load(opening: Opening): Promise<void> {
    return this.#loader.load(opening);
  }

  /** Makes the latest load once more. */
  loadAgain(): void {
    this.#loader.again();
  }

  /** Gives up the fetch under way, or the run to its `gen`. */
  cancelLoad(): void {
    this.#loader.cancel();
    this.#player.stopRuns();
  }

  /** Call when the markup names another pattern. */
  markupChanged(): void {
    if (this.#loader.ready) this.#loader.fetch(this.fetchMarkup);
  }

  /** A setting that is given its value `again` takes effect again. */
  set(name: Name, value: string | null, again = false): void {
    if ((!this.settings.put(name, value) && !again) || !this.#loader.ready) return;
    if (name === "src" || name === "pattern") {
      this.markupChanged();
      return;
    }
    this.#loader.extend(this.#live.apply(name));
    // A new rule or engine may be what a pattern that failed to load was lacking.
    if ((name !== "rule" && name !== "engine") || this.#board.status) return;
    if (this.#loader.hasFailed) this.#loader.retry();
    else this.#tasks.run(() => this.#loader.retry());
  }

  /** Waits for all that was asked before, and starts a board that has not loaded yet. */
  #task<T>(task: (status: Status) => Promise<T> | T): Promise<T> {
    void this.ready;
    return this.#tasks.run(() => {
      const { status, state } = this;
      if (!status) throw state.is === "failed" ? state.error : lifeError("argument", "no pattern is loaded");
      return task(status);
    });
  }

  /** For what changes no cell. It keeps its place in the order, except that it need not wait for a long run to end. */
  read<T>(read: (call: Call) => Promise<T>): Promise<T> {
    const turn = (): Promise<T> => this.peek(read);
    return progressOf(this.#machine.state) && !this.#player.isRunStopped ? turn() : this.#task(turn);
  }

  /** As `read`, but of the board as it stands: it goes ahead of any load, run or edit that is waiting. */
  peek<T>(read: (call: Call) => Promise<T>): Promise<T> {
    return this.#turns.run(() => read(this.#board.remote.call));
  }

  play(): Promise<void> {
    if (this.leader) return this.leader.play();
    this.#loader.retry();
    void this.ready;
    const signal = this.#player.runSignal;
    return this.#task(async ({ generation, start }) => {
      const home = this.#stops.home(start);
      // Like a video that has ended.
      const hasEnded = this.#stops.end(generation, start)?.at === generation && home < generation;
      if (hasEnded && !this.#machine.isPlaying) await this.#player.runTo(newGesture(), home, signal);
      this.#machine.send({ what: "play" });
    });
  }

  /** Also stops every run asked for so far. Resolves once the board is still. */
  pause(): Promise<void> {
    if (this.leader) return this.leader.pause();
    void this.ready;
    this.#board.stopReplay();
    if (this.#player.frame) this.#player.stopRuns();
    else setTimeout(() => this.#machine.state.is === "opening" && this.#player.stopRuns(), GRACE_FOR_GEN);
    this.#machine.send({ what: "pause" });
    // Again in its order, in case a `play()` is waiting before it; and then after any frame that is on its way.
    return this.#tasks.run(() => this.#turns.run(() => this.#machine.send({ what: "pause" })));
  }

  /** Resolves to the generation reached. Seeks that share a gesture are one undo step. */
  seek(goal: (status: Status) => bigint, gesture?: Gesture): Promise<bigint> {
    if (this.leader) return this.leader.seek(goal, gesture);
    void this.ready;
    const signal = this.#player.runSignal;
    return this.#task(async () => {
      // After any frame that is on its way, since that moves the generation.
      const status = await this.#turns.run(() => this.#board.status as Status);
      return this.#player.runTo(gesture ?? newGesture(), goal(status), signal);
    });
  }

  /** As `seek`, but earlier runs give way to it. */
  goto(goal: (status: Status) => bigint, gesture?: Gesture): Promise<bigint> {
    if (this.leader) return this.leader.goto(goal, gesture);
    void this.ready;
    this.#board.stopReplay();
    this.#player.stopRuns();
    const arrived = this.seek(goal, gesture);
    this.#tasks.run(() => this.substeps.show("first"));
    return arrived;
  }

  /** As the Step buttons do: by a stride, or in slow motion by a substep. */
  step(direction: 1 | -1): Promise<unknown> {
    if (this.leader) return this.leader.step(direction);
    void this.ready;
    const signal = this.#player.runSignal;
    return this.#task(async () => {
      const { generation, earliest } = await this.#turns.run(() => this.#board.status as Status);
      if (this.substeps.moveBy(direction)) return;
      const goal = generation + BigInt(direction) * this.substeps.generations;
      const reached = await this.#player.runTo(newGesture(), goal < earliest ? earliest : goal, signal);
      if (reached < generation) this.substeps.show("last");
    });
  }

  /** Takes on a command's outcome. Only from within a turn. */
  async #absorb({ status, revision, notices }: Outcome): Promise<void> {
    const isAnotherBoard = this.#visits.follow(status.id);
    if (isAnotherBoard) this.notice.clear();
    this.notice.warn(notices);
    if (revision) await this.beforeShowing();
    const marks = revision ? this.#board.copy?.marks : undefined;
    if (marks !== undefined && !this.#live.isWaiting("marks")) this.settings.put("marks", marks || null);
    this.#player.replan();
    this.events.emit("status");
    if (!revision) return;
    if (this.#visits.current && !isAnotherBoard) this.#visits.current.isEdited = true;
    this.events.emit("document", "edit");
    await this.#stops.read();
  }

  async #command(command: Send): Promise<void> {
    const { shown } = this.notice;
    const outcome = await command();
    if (this.notice.shown === shown) this.notice.clear("failure");
    await this.#absorb(outcome);
    if (!outcome.revision) return this.#player.redraw();
    await this.#player.draw();
    this.events.emit("edit", { generation: outcome.status.generation });
  }

  /** For a command that may change the cells: it stops any run, and waits for all that was asked before. */
  #change(command: Send): Promise<void> {
    this.#player.stopRuns();
    return this.#task(() => this.#turns.run(() => this.#command(command)));
  }

  /** An edit may wait behind a load. It was meant for the board that was shown when it was made, and for no other. */
  #forThisBoard<T>(edit: () => Promise<T>): () => Promise<T> {
    const id = this.#board.status?.id;
    return async () => {
      if (id && id !== this.#board.status?.id)
        throw lifeError("argument", "another pattern has opened, so that edit was not made");
      return edit();
    };
  }

  /** Counts `command` as unanswered until the worker has carried it out, or until it fails without getting so far. */
  #track(command: Command, send: Send, queue: (send: Send) => Promise<void>): Promise<void> {
    const strike = (): unknown => this.#unanswered.delete(command);
    this.#unanswered.add(command);
    return queue(() => send().finally(strike)).finally(strike);
  }

  setRule(rule: string): Promise<void> {
    const send = this.#forThisBoard(() => this.#board.configure(rule, null));
    return this.#track({ rule }, send, (send) => this.#change(send));
  }

  /** Unlike the setting, this leaves no trace if the engine is refused. */
  setEngine(engine: string): Promise<void> {
    if (!this.#board.status) {
      this.set("engine", engine);
      return this.ready;
    }
    return this.read(() => this.#command(() => this.#board.configure(null, engine)).then(() => this.#showEngine()));
  }

  edit(edit: Edit): Promise<void> {
    const command = this.#board.prepareEdit(edit);
    const send = edit === "undo" || edit === "redo" ? command : this.#forThisBoard(command);
    return this.#track({ edit }, send, (send) => this.#change(send));
  }

  /**
   * For an edit that changes no cell, and so lets a run go on. Those that share a `gesture` must each replace the one
   * before, as the marks do during a drag. Then one that has been overtaken while it waited is left out.
   */
  adjust(edit: Edit, gesture?: Gesture): Promise<void> {
    const send = this.#forThisBoard(this.#board.prepareEdit(edit, gesture));
    const own = { gesture };
    this.#lastAdjustment = own;
    const isOvertaken = (): boolean => this.#lastAdjustment !== own && this.#lastAdjustment.gesture === (gesture ?? -1);
    return this.#track({ edit }, send, (send) =>
      this.read(async () => (isOvertaken() ? undefined : this.#command(send))),
    );
  }

  hold(source: Source): Promise<void> {
    return this.read(() => this.#command(() => this.#board.hold(source)));
  }

  /** Starts a stroke without gaps. With `alive` null, all of it gets the opposite of its first cell. */
  putPenDown(cell: Point, alive: boolean | null, pen?: number): PenStroke {
    const board = this.#board;
    const player = this.#player;
    const unanswered = this.#unanswered;
    const command = { stroke: { path: [cell], alive, pen } };
    const { stroke } = command;
    const gesture = newGesture();
    const id = board.status?.id;
    /** The last change that it has made. Listeners hear of a stroke once, when it ends. */
    let revision: Outcome["revision"] = null;
    const draw = this.#forThisBoard(async () => {
      if (!unanswered.has(command)) return;
      const outcome = await board.draw(gesture, stroke);
      if (stroke.path.length === 1) unanswered.delete(command);
      revision = outcome.revision ?? revision;
      if (outcome.revision) await this.beforeShowing();
    });
    let drawing: Promise<void> = Promise.resolve();
    /** Each part waits on the one before, so a stroke that has failed draws no more. */
    const drawSoon = (): void => {
      const before = drawing;
      unanswered.add(command);
      drawing = this.#task(() => before.then(() => this.#turns.run(draw))).then(() => player.redraw());
      // `lift` hands on the failure.
      drawing.catch(() => unanswered.delete(command));
    };
    const end = async (): Promise<Outcome> => {
      const status = board.status as Status;
      return { status, revision: id && id !== status.id ? null : revision, notices: [] };
    };
    player.stopRuns();
    this.viewpoint.pin();
    drawSoon();
    return {
      lineTo(cell) {
        stroke.path.push(cell);
        drawSoon();
      },
      lift: () => this.#change(end).then(() => drawing),
    };
  }

  /** Frees the board in the worker, unless `isWanted` by then. Any later call rebuilds it. */
  release(isWanted: () => boolean): void {
    this.#player.stopRuns();
    this.#tasks.run(() => this.#turns.run(() => isWanted() || this.#board.remote.release()));
  }
}
