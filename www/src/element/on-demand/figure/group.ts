// Boards that share one clock, camera and probe. Each makes its picture unseen, and then all show theirs at once.

import type { Rect } from "../../../generated/types";
import type { Frame } from "../../../shared/protocol/calls";
import { lifeError } from "../../../shared/protocol/errors";
import { around } from "../../../shared/protocol/substeps";
import type { Shot } from "../../../shared/protocol/view";
import type { Controller } from "../../controller/controller";
import type { Goal, Taken } from "../../controller/player";
import { Queue, settled } from "../../controller/queue";
import { newGesture } from "../../controller/remote-board";
import { PLACE } from "./cues";

/**
 * The leader's strides are kept to what the slowest can follow in about this many slices of work. Slices are counted, and
 * not time, since a busy page makes every round slow, however short its stride.
 */
const SLICES_IN_A_ROUND = 4;

const groups = new WeakMap<Controller, Group>();

/** Makes `board` follow `leader`, which follows nobody; or with `null`, run by itself. */
export function follow(board: Controller, leader: Controller | null): void {
  if (board.leader === leader) return;
  if (board.leader) groups.get(board.leader)?.remove(board);
  if (!leader) return;
  const group = groups.get(leader) ?? new Group(leader);
  groups.set(leader, group);
  group.add(board);
}

/** A leader, and all that follow it. */
export function groupOf(leader: Controller): Controller[] {
  return [leader, ...(groups.get(leader)?.followers ?? [])];
}

class Group {
  /** Each with the way to stop listening to it. */
  readonly #followers = new Map<Controller, AbortController>();
  /** Those whose load failed only because the leader's had. */
  readonly #refused = new Set<Controller>();
  readonly #rounds = new Queue();
  #stride = 16n;
  /** What the followers last said that the camera must show. */
  #toFit: Rect | null = null;

  constructor(private readonly leader: Controller) {
    leader.events.on("state", () => this.#mirror());
    for (const type of ["substep", "frame"] as const) leader.events.on(type, () => this.#keepAbreast());
    leader.events.on("seen", () => this.#wake());
    leader.events.on("load", () =>
      this.#refused.forEach((board) => void (this.#refused.delete(board) && board.loadAgain())),
    );
    // Their first frames wait for the leader's, and must not be left waiting for a reader to come near.
    leader.events.on("frame", () => this.#followers.forEach((_, board) => void board.ready));
  }

  get followers(): Iterable<Controller> {
    return this.#followers.keys();
  }

  add(board: Controller): void {
    const [{ leader }, listening] = [this, new AbortController()];
    this.#followers.set(board, listening);
    board.leader = leader;
    board.viewpoint.leader = leader.viewpoint;
    board.events.on("state", () => this.#mirror(), listening.signal);
    board.events.on("load", () => leader.viewpoint.refit(), listening.signal);
    board.events.on("seen", () => this.#wake(), listening.signal);
    leader.member.drawWith((run, isHurried) => this.#draw(leader, run, isHurried));
    board.member.drawWith(() => this.#draw(board, null, false));
    this.#mirror();
    this.#wake();
    board.redraw();
  }

  remove(board: Controller): void {
    const { camera } = board.viewpoint;
    this.#followers.get(board)?.abort();
    this.#followers.delete(board);
    board.leader = null;
    board.viewpoint.leader = board.viewpoint;
    board.member.drawWith(null);
    if (this.#followers.size === 0) this.leader.member.drawWith(null);
    board.viewpoint.reaim({ wanted: camera });
    board.member.setPlaying(false);
    this.#wake();
  }

  #mirror(): void {
    for (const { member } of this.#followers.keys()) member.setPlaying(this.leader.isPlaying);
  }

  /** In slow motion, each follower is as far through its own substeps as the leader is through its. */
  #keepAbreast(): void {
    const { index, explanation } = this.leader.substeps;
    const part = index / Math.max(1, (explanation?.substeps.length ?? 0) - 1);
    for (const { substeps } of this.#followers.keys())
      if (explanation && substeps.explanation)
        substeps.show(Math.round(part * (substeps.explanation.substeps.length - 1)));
  }

  #halt(): void {
    this.leader.member.stopRuns();
    this.leader.member.setPlaying(false);
  }

  /** The clock runs while any of them can be seen. */
  #wake(): void {
    this.leader.member.setVisible([this.leader, ...this.#followers.keys()].some(({ isSeen }) => isSeen));
  }

  /** Resolves to the frame of the board that asked. */
  async #draw(asker: Controller, run: Goal | null, isHurried: boolean): Promise<Frame | null> {
    const { leader } = this;
    // The leader shows its own failure to load.
    if (!leader.status) await settled(leader.ready);
    if (!leader.status) {
      this.#refused.add(asker);
      throw lifeError("argument", "the board that this one is synced to has not loaded");
    }
    return this.#rounds.run(async () => {
      const taken = await this.#takeAll(run, isHurried);
      const announcements = [...taken].map(([board, frame]) => [board, board.member.adopt(frame)] as const);
      // Each failure goes to its own board, below.
      const outcomes = await Promise.allSettled(announcements.map(async ([, announce]) => announce()));
      outcomes.forEach((outcome, i) => {
        const [board] = announcements[i] as (typeof announcements)[number];
        if (outcome.status === "rejected" && board !== asker) board.notice.report(outcome.reason);
      });
      const own = outcomes[[...taken.keys()].indexOf(asker)];
      if (own?.status === "rejected") throw own.reason;
      return own?.value ?? null;
    });
  }

  /** A frame of each, all of one generation. There are none if the leader was hurried, and did not arrive. */
  async #takeAll(run: Goal | null, isHurried: boolean): Promise<Map<Controller, Taken>> {
    const { member, status } = this.leader;
    const furthest = (status?.generation ?? 0n) + this.#stride;
    const isCut = run !== null && run.goal > furthest;
    const shot = this.leader.shot();
    const isFitting = PLACE.some((part) => shot.camera[part] === undefined);
    const reportsFit = isFitting || shot.follow ? { follow: shot.follow } : undefined;
    let lead = await member.take({ ...shot, toFit: this.#toFit }, isCut ? { ...run, goal: furthest } : run, isHurried);
    if (!lead) return new Map();
    let taken = await this.#followAll(lead, reportsFit);
    const slices = Math.max(0, ...[...taken.values()].map(({ slices }) => slices));
    // A following camera can use this in the next round. A fit is made only once, so it is made again now.
    this.#toFit = around([...taken.values()].flatMap(({ frame }) => frame.toFit ?? []));
    if (isFitting && this.#toFit) {
      const again = (await member.take({ ...shot, toFit: this.#toFit }, null, false)) as Taken;
      lead = { ...again, isRun: lead.isRun, frame: { ...again.frame, failure: lead.frame.failure } };
      taken = await this.#followAll(lead);
    }
    // One that cannot get there holds the others back, and says why.
    const stuck = [...taken].find(([, { frame }]) => frame.generation !== lead?.frame.generation);
    if (stuck) {
      const [laggard, { frame }] = stuck;
      this.#halt();
      lead = await reach(this.leader, frame.generation, null);
      taken = await this.#followAll(lead);
      const again = taken.get(laggard);
      if (again) again.frame.failure = frame.failure;
    }
    if (slices > 2 * SLICES_IN_A_ROUND && this.#stride > 1n) this.#stride /= 2n;
    else if (slices < SLICES_IN_A_ROUND && isCut) this.#stride *= 4n;
    return new Map([[this.leader, lead], ...taken]);
  }

  async #followAll(lead: Taken, reportsFit?: Shot["reportsFit"]): Promise<Map<Controller, Reached>> {
    const boards = [...this.#followers.keys()].filter(({ status }) => status);
    const take = async (board: Controller): Promise<[Controller, Reached][]> => {
      try {
        return [[board, await reach(board, lead.frame.generation, lead, reportsFit)]];
      } catch (error) {
        // It has no frame to give, as when its author's engine has been stopped.
        board.notice.report(error);
        this.#halt();
        return [];
      }
    };
    return new Map((await Promise.all(boards.map(take))).flat());
  }
}

type Reached = Taken & { slices: number };

/** Its frame at `goal`, unless it fails on the way. With `lead`, it is seen as that is. */
async function reach(
  board: Controller,
  goal: bigint,
  lead: Taken | null,
  reportsFit?: Shot["reportsFit"],
): Promise<Reached> {
  const own = board.shot();
  const { probe, showsCursor } = board.viewpoint.leader;
  const gesture = newGesture();
  Object.assign(board.viewpoint, { probe, showsCursor });
  const look = { ...own.look, probe, showsCursor };
  const shot = lead ? { size: own.size, camera: lead.frame.camera, slow: own.slow, look, reportsFit } : own;
  for (let slices = 1; ; slices++) {
    const taken = await board.member.take(shot, { gesture, goal }, true);
    if (taken) return { ...taken, slices };
  }
}
