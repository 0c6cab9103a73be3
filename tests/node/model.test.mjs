// Random use of the page, with everything around it failing. The model is only what the user has been shown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { init, Universe } from "quadlife/engine";
import { embed, FakeWorker, Profile, seeded, source, stroke, Tab, textOf } from "../support/headless.mjs";

await init();

const SEEDS = 30;
const STEPS = 40;
/** Set it to try other seeds. */
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
const PATTERNS = [
  "#N Mine\nb2o$2o$bo!",
  '#C [[ STOP 30 LABEL 1 1 4 "Here" COLOR ALIVE Red ]]\n3o!',
  "#CXRLE Gen=7\nx = 2, y = 2\n2o$2o!",
];
const RULES = ["B3/S23", "B36/S23", "B3/S23:T60,60", "LifeHistory", "LifeHistory", "WireWorld", "banana"];
/** The last is the marking pen. */
const PENS = [undefined, undefined, 1, 3, 256];

/** A refusal is an answer. Anything else that is thrown is a fault. */
function refused(error) {
  if (error?.name !== "LifeError") throw error;
  return "refused";
}

/** The whole document, and the settings that say how it plays. */
async function describe(controller) {
  const text = await textOf(controller);
  const { engine, generation } = controller.status;
  const [stop, marks] = ["stop", "marks"].map((name) => controller.settings.given(name));
  // A link's script is measured afresh from the cells that it holds, so only what the script shows is compared.
  const { annotations, cellColour } = controller.copy.script;
  return { text, engine, generation, script: { annotations, cellColour }, stop, marks };
}

/** The marks, and the cells and words at each generation from the first to just after the last edit. It is one undo step, which ends where it began. */
async function timeline(controller) {
  const { generation, earliest, start } = controller.status;
  const texts = [];
  const gesture = source.newGesture();
  for (let goal = earliest; goal <= start + 1n; goal += goal < start - 3n ? 3n : 1n) {
    await controller.seek(() => goal, gesture);
    texts.push(await textOf(controller));
  }
  await controller.seek(() => generation, gesture);
  return { texts, marks: controller.settings.text("marks") };
}

/** The same, from a copy, which leaves the board's undo and redo as they are. */
async function timelineOfCopy(controller) {
  const opening = { source: { kind: "stored", texts: controller.copy.texts }, settings: [] };
  const copy = embed(async () => opening, {}, new FakeWorker("studio"));
  await copy.ready;
  return timeline(copy);
}

class Trial {
  profile = new Profile();
  tab = new Tab(this.profile, { hash: "#pattern=acorn", work: null });
  /** By record: the timeline after its last change that was shown. */
  shown = new Map();

  constructor(seed) {
    this.random = seeded(seed);
  }

  get controller() {
    return this.tab.controller;
  }

  get id() {
    return this.tab.autosave.id;
  }

  pick(choices) {
    return choices[this.random(choices.length)];
  }

  cell() {
    return { x: this.random(24) - 12, y: this.random(24) - 12 };
  }

  async noteTimeline() {
    if (this.tab.autosave.hasRecord) this.shown.set(this.id, await timelineOfCopy(this.controller));
  }

  /** Says whether the edit changed anything. */
  async acknowledge(edit) {
    const listening = new AbortController();
    let isChanged = false;
    this.controller.events.on("edit", () => (isChanged = true), listening.signal);
    const outcome = await edit().catch(refused);
    listening.abort();
    await this.noteTimeline();
    return outcome !== "refused" && isChanged;
  }

  /** Takes up whatever tool an edit needs, and returns the way to make that edit. */
  async prepareEdit() {
    const { controller } = this;
    const select = () => controller.adjust({ select: { ...this.cell(), width: 9, height: 9 } });
    const hold = () => controller.hold({ kind: "named", name: "glider" });
    const edit = (edit) => () => controller.edit(edit);
    const words = {
      name: `Name ${this.random(9)}`,
      author: null,
      comments: this.pick([[], ['[[ LABEL 2 3 4 "New" ]]']]),
    };
    const marks = JSON.stringify([{ cell: `${this.random(9)} 1`, label: "A mark" }]);
    const [make, takeUp] = this.pick([
      [() => stroke(controller, [this.cell(), this.cell()], this.pick([true, true, false, null]), this.pick(PENS))],
      [() => stroke(controller, [this.cell()], null, this.pick(PENS))],
      [() => controller.setRule(this.pick(RULES))],
      [() => controller.adjust({ describe: words })],
      [() => controller.adjust({ marks: this.pick([marks, marks, ""]) })],
      [edit(this.pick(["clear", { nudge: { x: 3, y: -1 } }, { turn: "clockwise" }])), this.pick([select, null])],
      [edit({ fill: { density: 0.4, seed: 1n } }), select],
      [
        edit(
          this.pick([
            "placeAtHome",
            { place: this.cell() },
            { aim: { at: this.cell(), offset: this.cell(), phase: 1 } },
          ]),
        ),
        hold,
      ],
      [edit("retime"), () => select().then(() => source.inquire(controller, ["retime", 1n], () => false))],
    ]);
    await takeUp?.().catch(refused);
    return make;
  }

  async anyEdit() {
    return (await this.prepareEdit())();
  }

  paste() {
    return this.controller.fetch(async () => ({
      source: { kind: "text", data: this.pick(PATTERNS) },
      settings: this.pick([[], [["stop", "9"]]]),
    }));
  }

  async reload(options) {
    this.tab = this.tab.reload(options);
    await this.tab.opened.catch(refused);
  }

  async ensureBoard() {
    if (!this.controller.status) await this.controller.fetch(async () => ({ source: { kind: "empty" }, settings: [] }));
  }

  /** Ends the tab at some moment of an edit or an undo, by `pagehide` or with no warning at all. */
  async endDuringAChange(hasWarning) {
    const { tab, controller } = this;
    const change = this.random(3)
      ? await this.prepareEdit()
      : () => controller.edit(this.pick(["undo", "undo", "redo"]));
    const [before, board] = [await timelineOfCopy(controller), controller.status.id];
    const hadRecord = tab.autosave.hasRecord;
    await tab.address.follow();
    let isShown = false;
    const { revision } = controller.status;
    controller.events.on("frame", ({ frame }) => (isShown ||= frame.revision !== revision));
    const changing = change().catch(refused);
    for (let turns = this.random(3) ? this.random(16) : 0; turns > 0; turns--) await nextTurn();
    const isPromised = (hasWarning && tab.autosave.secure()) || isShown;
    const id = this.id;
    tab.cutOff();
    await changing;
    const after = await timeline(controller);
    await this.reload();
    await this.ensureBoard();
    // A board that was never edited comes back from its link, and undoing a load changes no board.
    if ((hadRecord || this.tab.autosave.hasRecord) && controller.status.id === board) {
      const found = await timeline(this.controller);
      // If this change was never shown, the record may still have what another tab last made of it.
      const isUnchanged = [before, this.shown.get(id)].some((past) => isDeepStrictEqual(found, past));
      if (isPromised || !isUnchanged) assert.deepEqual(found, after);
      assert.equal(this.id, id);
    } else if (isPromised && controller.status.id === board) assert.deepEqual(after.texts.at(-1), before.texts.at(-1));
    await this.noteTimeline();
  }

  steps = {
    edit: () => this.acknowledge(() => this.anyEdit()),
    editAgain: () => this.acknowledge(() => this.anyEdit()),
    closeDuringAChange: () => this.endDuringAChange(true),
    closeDuringAnother: () => this.endDuringAChange(true),
    crashDuringAChange: () => this.endDuringAChange(false),
    travel: () => this.acknowledge(() => this.controller.edit(this.pick(["undo", "undo", "redo"]))),
    run: () => this.controller.seek(({ generation }) => generation + BigInt(this.random(30))),
    goBack: () => this.controller.seek(({ earliest, generation }) => (earliest + generation) / 2n).catch(refused),
    chooseEngine: () =>
      this.controller.setEngine(this.pick(["auto", "hashlife", "quicklife", "nibble"])).catch(refused),
    pan: async () => {
      this.controller.viewpoint.pan(5, 5);
      await this.tab.address.follow();
    },
    paste: async () => {
      await this.paste();
      assert.ok(this.tab.autosave.hasRecord);
      await this.noteTimeline();
    },
    loseConnection: () => this.tab.loseConnection(),

    undoGivesAnEqualDocument: async () => {
      const before = await describe(this.controller);
      const isLoad = this.random(3) === 0;
      if (isLoad) await this.steps.paste();
      else if (!(await this.acknowledge(() => this.anyEdit())))
        return assert.deepEqual(await describe(this.controller), before);
      const after = await describe(this.controller);
      await this.acknowledge(() => this.controller.edit("undo"));
      assert.deepEqual(await describe(this.controller), before);
      await this.acknowledge(() => this.controller.edit("redo"));
      assert.deepEqual(await describe(this.controller), after);
    },

    linkGivesAnEqualDocument: async () => {
      const fragment = await source.toFragment(this.controller);
      const recipient = embed(() => source.fromFragment(recipient, fragment));
      assert.deepEqual(await describe(recipient), await describe(this.controller));
    },

    handOverGivesAnEqualDocument: async () => {
      const [start, { generation }] = [
        await this.controller.read((call) => call("toEmbedText")),
        this.controller.status,
      ];
      const guest = embed(start, { gen: String(generation) });
      await guest.ready;
      assert.equal(guest.worker.fetched.includes("full"), /WireWorld/.test(start));
      assert.equal(await textOf(guest), await textOf(this.controller));
      assert.deepEqual(
        [guest.worker.fetched.includes("full"), await guest.read((call) => call("toEmbedText"))],
        [true, start],
      );
    },

    failToLoad: async () => {
      const before = await describe(this.controller);
      assert.equal(
        await this.tab.go(this.pick(["#pattern=nope", "#rle=3o!&rule=banana&stop=4", "#work=gone"])).catch(refused),
        "refused",
      );
      assert.deepEqual(await describe(this.controller), before);
      await this.tab.address.follow();
    },

    killWorker: async () => {
      const { controller } = this;
      const [past, present] = [await timeline(controller), await describe(controller)];
      controller.worker.kill();
      await new Promise((resolve) => controller.events.on("frame", resolve));
      assert.deepEqual([await describe(controller), await timeline(controller)], [present, past]);
    },

    killWorkerInAStroke: async () => {
      const { controller } = this;
      const [expected, y] = [Universe.parse(await textOf(controller)), this.random(9)];
      controller.worker.diesIn = this.random(8);
      await this.acknowledge(async () => {
        const pen = controller.putPenDown({ x: 0, y }, true);
        for (const x of [4, 9]) {
          await textOf(controller);
          pen.lineTo({ x, y });
        }
        await pen.lift();
      });
      for (let x = 0; x <= 9; x++) expected.setCell(x, y);
      assert.deepEqual([...Universe.parse(await textOf(controller)).liveCells()], [...expected.liveCells()]);
      controller.worker.diesIn = Number.POSITIVE_INFINITY;
    },

    reload: async () => {
      const past = this.tab.autosave.hasRecord && (await timeline(this.controller));
      await this.tab.address.follow();
      const present = await describe(this.controller);
      await this.reload();
      assert.deepEqual(await describe(this.controller), present);
      if (past) assert.deepEqual(await timeline(this.controller), past);
    },

    reopenAndEdit: async () => {
      const ids = async () => (await this.tab.store.list()).map(({ work }) => work.id).sort();
      const [before, id] = [await ids(), this.pick([...this.shown.keys()])];
      if (!id) return;
      await this.tab.go(`#work=${id}`);
      await this.acknowledge(() => this.anyEdit());
      assert.deepEqual([await ids(), this.id], [before, id]);
    },

    reopenAndUndoThat: async () => {
      const [{ id, tab }, count] = [this, async () => (await tab.store.list()).length];
      await tab.address.follow();
      if (!(await tab.store.read(id))) return;
      const before = await count();
      await tab.go(`#work=${id}`);
      await this.acknowledge(() => this.controller.edit("undo"));
      await this.acknowledge(() => this.anyEdit());
      assert.deepEqual([await count(), this.id], [before, id]);
    },

    panInAnotherTabThatCloses: async () => {
      const { id, tab } = this;
      await tab.address.follow();
      if (!(await tab.store.read(id))) return;
      this.tab = new Tab(this.profile, { hash: tab.entry.hash, work: id });
      await this.tab.opened;
      tab.controller.viewpoint.pan(5, 5);
      await tab.address.follow();
      tab.close();
      await this.acknowledge(() => this.anyEdit());
      assert.equal(this.id, id);
    },

    reloadWithNoEngine: async () => {
      await this.reload({ failures: 1 });
      assert.equal(this.controller.state.is, "failed");
      if (this.random(2)) await this.controller.play().then(() => this.controller.pause(), refused);
      await this.ensureBoard();
      await this.acknowledge(() => stroke(this.controller, [this.cell()], null));
    },

    editInASecondTab: async () => {
      const first = this.tab;
      this.tab = new Tab(
        this.profile,
        this.pick([
          { hash: "", work: null },
          { hash: first.entry.hash, work: first.entry.work },
        ]),
      );
      await this.tab.opened.catch(refused);
      await this.ensureBoard();
      await this.acknowledge(() => this.anyEdit());
      this.tab.close();
      this.tab = first;
    },

    editWhileStorageIsFull: async () => {
      this.profile.isFull = true;
      const isEdited = await this.anyEdit().then(() => this.tab.autosave.isFailing, refused);
      await this.steps.pan();
      this.profile.isFull = false;
      // The next save makes up for it, and so does the journal.
      if (isEdited === true && this.random(2)) {
        const [id, past] = [this.id, await timeline(this.controller)];
        this.shown.set(id, past);
        await this.reload();
        return assert.deepEqual([this.id, await timeline(this.controller)], [id, past]);
      }
      await this.steps.pan();
      await this.noteTimeline();
    },

    forget: async () => {
      const { work } = this.pick((await this.tab.store.list()).filter(({ isForgotten }) => !isForgotten)) ?? {};
      if (!work) return;
      await this.tab.store.forget(work.id);
      if (this.random(2)) return this.tab.store.unforget(work.id);
      this.shown.delete(work.id);
      await this.tab.address.follow();
      await this.reload();
      assert.equal(await this.tab.store.read(work.id), null);
    },
  };

  async run(log) {
    await this.tab.opened;
    for (let step = 0; step < STEPS; step++) {
      log.push(this.pick(Object.keys(this.steps)));
      await this.steps[log.at(-1)]();
      await this.ensureBoard();
    }
    this.tab.close();
    const later = new Tab(this.profile, { hash: "", work: null });
    await later.opened;
    for (const [id, expected] of this.shown) {
      await later.go(`#work=${id}`);
      assert.deepEqual(await timeline(later.controller), expected);
    }
    later.close();
    return this.shown.size;
  }
}

test("every board's whole timeline comes back, however its tab ends, and undo, a link and a hand-over keep it", async () => {
  let boards = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const log = [];
    boards += await new Trial(seed).run(log).catch((error) => {
      throw new Error(`Seed ${seed}, after ${log.join(", ")}: ${error.stack}`);
    });
  }
  assert.ok(boards > 2 * SEEDS, `only ${boards} boards were checked`);
});
