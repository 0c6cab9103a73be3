// Random use of the page, with everything around it failing. The model is only what the user has been shown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Universe } from "quadlife/engine";
import { embed, Profile, seeded, source, stroke, Tab, textOf } from "../support/headless.mjs";

await init();

const SEEDS = 40;
/** Set it to try other seeds. */
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
const PATTERNS = [
  "#N Mine\nb2o$2o$bo!",
  '#C [[ STOP 30 LABEL 1 1 4 "Here" COLOR ALIVE Red ]]\n3o!',
  "#CXRLE Gen=7\nx = 2, y = 2\n2o$2o!",
];
const RULES = ["B3/S23", "B36/S23", "B3/S23:T60,60", "banana"];

/** A refusal is an answer. Anything else that is thrown is a fault. */
function refused(error) {
  if (error?.name !== "LifeError") throw error;
  return "refused";
}

/** The whole document, and the settings that say how it plays. */
async function describe(controller) {
  const text = await textOf(controller);
  const { engine, generation } = controller.board.status;
  return { text, engine, generation, script: controller.board.copy.script, stop: controller.settings.text("stop") };
}

/** The starting point, as the worker has it. `null` while the board shows a time before that. */
function startOf(controller) {
  return controller.read((call) => {
    const { generation, start } = controller.board.status;
    return generation < start ? null : call("toEmbedText");
  });
}

class Trial {
  profile = new Profile();
  tab = new Tab(this.profile, { hash: "#pattern=acorn", state: null });
  /** By board: the starting point after its last acknowledged edit. */
  acknowledged = new Map();
  seen = new Set();

  constructor(seed) {
    this.random = seeded(seed);
  }

  get controller() {
    return this.tab.controller;
  }

  get id() {
    return this.controller.board.status.id;
  }

  pick(choices) {
    return choices[this.random(choices.length)];
  }

  cell() {
    return { x: this.random(24) - 12, y: this.random(24) - 12 };
  }

  /** Notes what an edit leaves, if it says that it changed anything. */
  async acknowledge(edit) {
    const listening = new AbortController();
    let isChanged = false;
    this.controller.events.on("edit", () => (isChanged = true), listening.signal);
    const outcome = await edit().catch(refused);
    listening.abort();
    // An unedited board that undo brings back is still in the record that it was opened from.
    if (isChanged && this.tab.autosave.recordId === this.id) {
      const start = await startOf(this.controller);
      this.acknowledged.set(this.id, start ?? Universe.parse(this.controller.board.copy.saved.macrocell).toText());
    }
    return outcome !== "refused" && isChanged;
  }

  anyEdit() {
    const { controller } = this;
    return this.pick([
      () => stroke(controller, [this.cell(), this.cell()], this.pick([true, true, false, null])),
      () => stroke(controller, [this.cell()], null),
      () => controller.setRule(this.pick(RULES)),
      () =>
        controller.edit(
          this.pick(["clear", { nudge: { x: 3, y: -1 } }, { turn: "clockwise" }, { fill: { density: 0.4, seed: 1n } }]),
        ),
      () =>
        controller.adjust({
          describe: {
            name: `Name ${this.random(9)}`,
            author: null,
            comments: this.pick([[], ['[[ LABEL 2 3 4 "New" ]]']]),
          },
        }),
    ])();
  }

  paste() {
    return this.controller.loader.fetch(async () => ({
      source: { kind: "text", data: this.pick(PATTERNS) },
      settings: this.pick([[], [["stop", "9"]]]),
    }));
  }

  async reload(options) {
    this.tab = this.tab.reload(options);
    await this.tab.opened.catch(refused);
  }

  async ensureBoard() {
    if (!this.controller.board.status)
      await this.controller.loader.fetch(async () => ({ source: { kind: "empty" }, settings: [] }));
  }

  steps = {
    edit: () => this.acknowledge(() => this.anyEdit()),
    editAgain: () => this.acknowledge(() => this.anyEdit()),
    select: () => this.controller.adjust({ select: { ...this.cell(), width: 9, height: 9 } }).catch(refused),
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
      this.acknowledged.set(this.id, await startOf(this.controller));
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
        this.controller.board.status,
      ];
      const slim = embed(start, { gen: String(generation) });
      await slim.ready;
      assert.equal(slim.worker.fetched.includes("full"), start.includes("[["));
      assert.equal(await textOf(slim), await textOf(this.controller));
      assert.deepEqual([slim.worker.fetched.includes("full"), await startOf(slim)], [true, start]);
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
      const [before, start] = [await describe(controller), await startOf(controller)];
      controller.worker.kill();
      await new Promise((resolve) => controller.events.on("frame", resolve));
      if (start) assert.deepEqual(await describe(controller), before);
    },

    killWorkerInAStroke: async () => {
      const { controller } = this;
      if (!(await startOf(controller))) return;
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
      await this.tab.address.follow();
      const [before, start] = [await describe(this.controller), await startOf(this.controller)];
      await this.reload();
      if (start) assert.deepEqual(await describe(this.controller), before);
    },

    reloadStraightAfterAnEdit: async () => {
      if (!(await this.acknowledge(() => this.anyEdit()))) return;
      const { id } = this;
      await this.reload();
      await this.controller.goto(({ start }) => start);
      assert.deepEqual([this.id, await startOf(this.controller)], [id, this.acknowledged.get(id)]);
    },

    reloadInAStroke: async () => {
      if (!(await startOf(this.controller))) return;
      const [expected, cell] = [Universe.parse(await textOf(this.controller)), this.cell()];
      stroke(this.controller, [cell], null);
      await this.reload();
      expected.setCell(cell.x, cell.y, !expected.getCell(cell.x, cell.y));
      assert.equal(await textOf(this.controller), expected.toText());
      this.acknowledged.set(this.id, await startOf(this.controller));
    },

    reloadWithNoEngine: async () => {
      await this.reload({ failures: 1 });
      assert.equal(this.controller.machine.state.is, "failed");
      if (this.random(2)) await this.controller.play().then(() => this.controller.pause(), refused);
      await this.ensureBoard();
      await this.acknowledge(() => stroke(this.controller, [this.cell()], null));
    },

    editInASecondTab: async () => {
      const first = this.tab;
      this.tab = new Tab(
        this.profile,
        this.pick([
          { hash: "", state: null },
          { hash: first.entry.hash, state: first.entry.state },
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
      await this.acknowledge(() => this.anyEdit());
      for (let more = this.random(4); more > 0; more--) await this.steps[this.pick(["pan", "reload", "edit"])]();
      await this.tab.address.follow();
      this.profile.isFull = false;
    },

    forget: async () => {
      const { work } = this.pick((await this.tab.autosave.list()).filter(({ isForgotten }) => !isForgotten)) ?? {};
      if (!work) return;
      await this.tab.autosave.forget(work.id);
      if (this.random(2)) await this.tab.autosave.unforget(work.id);
      else this.acknowledged.delete(work.id);
    },
  };

  async run(log) {
    await this.tab.opened;
    for (let step = 0; step < 40; step++) {
      log.push(this.pick(Object.keys(this.steps)));
      await this.steps[log.at(-1)]();
      await this.ensureBoard();
      this.seen.add(this.id);
    }
    this.tab.close();
    const later = new Tab(this.profile, { hash: "", state: null });
    await later.opened;
    for (const [id, start] of this.acknowledged) {
      await later.go(`#work=${id}`);
      await later.controller.goto((status) => status.start);
      assert.equal(await startOf(later.controller), start);
    }
    // The second tabs' boards are in `acknowledged`, if they were edited.
    for (const { work } of await later.autosave.list())
      assert.ok(this.seen.has(work.id) || this.acknowledged.has(work.id));
    later.close();
    return this.acknowledged.size;
  }
}

test("the last acknowledged edit of every board opens, and undo, a link and a hand-over keep the document", async () => {
  let boards = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const log = [];
    boards += await new Trial(seed).run(log).catch((error) => {
      throw new Error(`Seed ${seed}, after ${log.join(", ")}: ${error.stack}`);
    });
  }
  assert.ok(boards > 2 * SEEDS, `only ${boards} boards were checked`);
});
