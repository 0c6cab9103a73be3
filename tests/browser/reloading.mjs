// Each kind of edit, and a reload 0 to 200 ms after it. All three browsers run this, through `support/drivers.mjs`.

import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";

/** Set it to a list such as 0,20,200, to try each edit at every one of those delays. By default they take turns. */
const GIVEN_DELAYS = process.env.RELOAD_DELAYS?.split(",").map(Number);
const DELAYS = [0, 0, 10, 0, 50, 0, 200];

/** These run in the browser. */
const ready = () => customElements.whenDefined("quad-life").then(() => document.querySelector("quad-life").ready);
const read = async () => {
  const life = document.querySelector("quad-life");
  return `${(await life.toText()).replace(/#CXRLE.*\n|x = .*rule = /g, "")}${life.marks ?? ""}`.trim();
};
const untilShown = () => {
  window.shown = new Promise((resolve) => document.querySelector("quad-life").addEventListener("edit", resolve));
};
const click = (name) => document.querySelector(`button[aria-label^="${name}"], button[title^="${name}"]`).click();
const appears = async (selector) => {
  while (!document.querySelector(selector)?.checkVisibility()) await new Promise(requestAnimationFrame);
};

/** Each starts from the cells `AA` in its rule, and says what the board must then hold. */
function edits(tab, at) {
  const draw = async (x) => {
    await tab.press("d");
    await tab.drag(at(x, 0));
  };
  const drawn = async () => {
    await draw(3);
    await expect.poll(() => tab.run(read)).toContain("2obo!");
  };
  const withPen = (name) => async () => {
    await tab.press("d");
    await tab.run(appears, `.palette [aria-label="${name}"]`);
    await tab.run(click, name);
    await tab.drag(at(1, 0), at(3, 0));
  };
  const onSelection = (key) => async () => {
    await tab.press("Control", "a");
    await tab.press(key);
  };
  const undone = async () => {
    await drawn();
    await tab.press("Control", "z");
  };
  return {
    "a stroke": ["Life", () => draw(3), "B3/S23\n2obo!"],
    "a stroke in a state": ["WireWorld", withPen("Wire"), "WireWorld\nA3C!"],
    "the marking pen": ["LifeHistory", withPen("Marking pen"), "LifeHistory\nAC2D!"],
    undo: ["Life", undone, "B3/S23\n2o!"],
    redo: ["Life", () => undone().then(() => tab.press("Control", "y")), "B3/S23\n2obo!"],
    deleting: ["Life", onSelection("Delete"), "B3/S23\n!"],
    turning: ["Life", onSelection(">"), "B3/S23\no$o!"],
    "a mark": ["Life", () => tab.press("k").then(() => tab.drag(at(2, 2))), 'B3/S23\n2o!\n[{"cell":"2 2"}]'],
    "a rule": [
      "Life",
      async () => {
        await tab.run(click, "Rule ");
        await tab.run(appears, "dialog .toggle");
        // The button first asks the worker for the rule's parts, so this one is kept from when it is shown.
        await tab.run(untilShown);
        await tab.run(() =>
          [...document.querySelectorAll("dialog button")].find((one) => one.textContent === "Torus").click(),
        );
        await tab.run(() => window.shown.then(() => null));
      },
      "B3/S23:T128,96\n2o!",
    ],
    "a name": [
      "Life",
      async () => {
        await tab.run(click, "Its name");
        await tab.run(appears, ".about input");
        await tab.run(() => document.querySelector(".about input").focus());
        await tab.press("q");
      },
      "#N q\nB3/S23\n2o!",
    ],
    // The next tab has no pattern in hand, so this one is kept from when it is shown.
    placing: [
      "Life",
      async () => {
        await tab.press("Control", "a");
        await tab.press("Control", "c");
        await tab.run(() => document.querySelector("quad-life").toText());
        await tab.run(() => {
          const event = new Event("paste", { bubbles: true });
          document.body.dispatchEvent(Object.assign(event, { clipboardData: { files: [], getData: () => "2o!" } }));
        });
        await tab.run(appears, '.selection-bar [title^="Replace the board"]');
        await tab.run(untilShown);
        await tab.drag(at(5, 0));
        await tab.run(() => window.shown.then(() => null));
      },
      "B3/S23\n2o2b2o!",
    ],
  };
}

export async function reloadAfterEachEdit(tab, site) {
  let middle;
  let turn = 0;
  const at = (x, y) => [middle[0] + 8 * x, middle[1] + 8 * y];
  for (const [name, [rule, edit, expected]] of Object.entries(edits(tab, at))) {
    for (const delay of GIVEN_DELAYS ?? [DELAYS[turn % DELAYS.length]]) {
      // The query makes each a page of its own.
      await tab.goto(`${site.url}?${turn++}#rle=2A!&rule=${rule}&x=0&y=0&zoom=8`);
      await tab.run(ready);
      middle = await tab.run(() => {
        const { x, y, width, height } = document
          .querySelector("quad-life")
          .shadowRoot.querySelector("canvas")
          .getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      });
      await edit();
      if (delay > 0) await sleep(delay);
      await tab.reload();
      await tab.run(ready);
      expect(await tab.run(read), `${name}, after ${delay} ms`).toBe(expected);
    }
  }
}
