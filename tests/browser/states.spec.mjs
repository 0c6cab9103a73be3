// More states, on the page and in a post.

import {
  button,
  downloaded,
  expect,
  expectAccessible,
  generation,
  lookAt,
  open,
  paste,
  population,
  ready,
  test,
} from "./fixtures.mjs";
import { CELL, canvasColours, colours, PAPER } from "./pixels.mjs";

const FLIP =
  "@RULE Flip\n</script><b>words</b>\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2001\n" +
  "@COLORS\n2 200 0 100\n@NAMES\n2 <i>Flipped</i>\n";
const FLIPPED = "200,0,100";

/** The rule and the runs. */
const written = async (life) => {
  const text = await life.evaluate((life) => life.toText());
  return /^x .*rule = (\S+)\n([^!]*)/m.exec(text).slice(1).join(" ");
};

function drop(page, files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

test("a marked-up pattern is drawn on, marked, moved, undone and kept", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await paste(page, "x = 4, y = 1, rule = LifeHistory\nACAD!");
  await expect.poll(() => written(life)).toBe("LifeHistory ACAD");
  const at = await lookAt(life, 0, 0, 20);
  await button(page, "Draw").click();
  await button(page, "Boundary").click();
  await page.mouse.click(...at(7, 0));
  await button(page, "Marking pen").click();
  for (const x of [0, 1, 5]) await page.mouse.click(...at(x, 0));
  await expect.poll(() => written(life)).toBe("LifeHistory C2AD.D.F");
  await expectAccessible(page);

  await page.keyboard.press("Control+a");
  await button(page, "Flip across").click();
  await expect.poll(() => written(life)).toBe("LifeHistory F.D.D2AC");
  await button(page, "Undo").click();
  await button(page, "Step").click();
  await expect.poll(() => generation(life)).toBe(1);
  await page.reload();
  await ready(page);
  expect([await written(life), await population(life)]).toEqual(["LifeHistory .A$DABD.D.F$.A", 3]);

  await button(page, "Share").click();
  expect(`${await downloaded(page, "Plaintext")}`).toContain("O\nO\nO\n");
  await expect(page.getByRole("dialog").getByText("no marks")).toBeVisible();
});

test("a pattern waits for its rule file, which then travels in links, embed code and exports", async ({
  page,
  site,
  blog,
}) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await drop(page, { "flip.rle": "x = 3, y = 1, rule = Flip\nA.B!" });
  await expect(life.getByRole("alert")).toContainText("supply Flip.rule");
  await drop(page, { "Flip.rule": FLIP });
  await expect.poll(() => written(life)).toBe("Flip A.B");
  await lookAt(life, 0, 0, 5);
  const shown = await canvasColours(life);
  expect([shown.count(CELL), shown.count(FLIPPED)]).toEqual([25, 25]);
  await button(page, "Draw").click();
  await expect(button(page, "<i>Flipped</i>")).toBeVisible();

  await button(page, "Rule Flip").click();
  await button(page, "Torus").click();
  await expect.poll(() => written(life)).toBe("Flip:T128,96 A.B");
  await button(page, "Share").click();
  expect(colours(await downloaded(page, "PNG")).count(FLIPPED)).toBeGreaterThan(0);
  expect(`${await downloaded(page, "SVG")}`).toContain(`rgb(${FLIPPED})`);
  await button(page, "Plaintext").click();
  await expect(page.getByRole("dialog").getByText("cannot hold")).toBeVisible();
  await page.getByText("Embed", { exact: true }).click();
  await expect(page.getByLabel("Embed code")).toHaveValue(/@RULE/);
  const [link, code] = await Promise.all(
    ["Link to this board", "Embed code"].map((name) => page.getByLabel(name).inputValue()),
  );

  await blog.open(code, { head: "" });
  await ready(page);
  await life.evaluate((life) => life.step());
  expect([await written(life), await page.locator("b", { hasText: "words" }).count()]).toEqual(["Flip:T128,96 B.A", 0]);
  await open(page, link);
  expect(await written(life)).toBe("Flip:T128,96 A.B");
});

test("the rule panel's diagrams and families change the rule", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await button(page, "Rule B3/S23").click();
  await page.getByText("Neighbourhoods").click();
  await button(page, "B6i").click();
  await button(page, "A live cell survives").click();
  await button(page, "S2, all").click();
  await page.getByLabel("Keep a history").check();
  await expect.poll(() => written(life)).toBe("B36i/S3History 2A$2A");
  await expect(button(page, "S3a")).toHaveAttribute("aria-pressed", "true");
  await expectAccessible(page);

  await page.getByRole("button", { name: /^Brian's Brain/ }).click();
  await button(page, "Step").click();
  await expect.poll(() => written(life)).toBe("/2/3 .2A$A2BA$A2BA$.2A");
  await life.evaluate((life) => Object.assign(life, { rule: "Life" }).ready);
  await expect(life.getByRole("alert")).toContainText("were cleared");
  await button(page, "Undo").click();
  await expect.poll(() => written(life)).toBe("/2/3 .2A$A2BA$A2BA$.2A");
});

test("a plain embed fetches more states only when it meets them, and keeps its old engines", async ({
  page,
  site,
  blog,
}) => {
  const hasFullBuild = () => site.requests.some((request) => `${request.url ?? request}`.includes("quadlife-engine"));
  await blog.open('<quad-life pattern="blinker"></quad-life>');
  await ready(page);
  expect(hasFullBuild()).toBe(false);
  const life = page.locator("quad-life");
  await life.evaluate((life) => Object.assign(life, { rule: "LifeHistory" }).step());
  expect([await written(life), hasFullBuild()]).toEqual(["LifeHistory .A$BAB$.A", true]);
  await life.evaluate((life) => Object.assign(life, { engine: "quicklife", overlay: "regions" }).step());
  expect(await written(life)).toBe("LifeHistory .B$3A$.B");
  await expect(life.getByRole("alert")).toBeHidden();
});

test("hexagons stand at equal distances, and a press lands on the one under it", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=snowflake&gen=1&hex&x=0&y=0&zoom=40`);
  const box = await life.locator("canvas").first().boundingBox();
  const round = (sixths, cells) => {
    const angle = (sixths * Math.PI) / 3;
    return [
      box.x + box.width / 2 + 40 * cells * Math.cos(angle),
      box.y + box.height / 2 + 40 * cells * Math.sin(angle),
    ];
  };
  const picture = colours(await page.screenshot());
  for (let sixths = 0; sixths < 6; sixths++) {
    const places = [round(sixths, 1.4), round(sixths, 1.6), round(sixths + 0.5, 1.3)];
    expect(places.map((place) => picture.at(...place))).toEqual([CELL, PAPER, PAPER]);
  }
  await button(page, "Draw").click();
  for (const sixths of [1, 4]) await page.mouse.click(...round(sixths, 3.3));
  await expect.poll(() => written(life)).toBe("B1/S0123456H o2$2b2o$2b3o$3b2o2$6bo");
});

test("a rule file goes to the link or the paste that asked for it, and a broken one to nobody", async ({
  page,
  site,
}) => {
  const life = page.locator("quad-life");
  await page.goto(`${site.url}#rle=A.B$A!&rule=Flip`);
  await expect(life.getByRole("alert")).toContainText("supply Flip.rule");
  await drop(page, { "Flip.rule": FLIP.replace("1002", "zz") });
  await expect(life.getByRole("alert")).toContainText("Line 7");
  await drop(page, { "Flip.rule.txt": `# Mended\n${FLIP}` });
  await expect.poll(() => written(life).catch(() => "")).toBe("Flip A.B$A");

  await button(page, "Draw").click();
  await drop(page, { "Flip.rule": FLIP.replace("Flipped", "Renamed") });
  await expect(button(page, "<i>Renamed</i>")).toBeVisible();
  await paste(page, "x = 1, y = 1, rule = Flop\nB!");
  await expect(life.getByRole("alert")).toContainText("supply Flop.rule");
  await drop(page, { "Other.rule": FLIP.replace("Flip", "Other") });
  await expect.poll(() => written(life)).toBe("Other A.B$A");
  await paste(page, "x = 1, y = 1, rule = Flop\nB!");
  await expect(life.getByRole("alert")).toContainText("supply Flop.rule");
  await paste(page, FLIP.replace("Flip", "Flop"));
  await expect(page.getByText("Press to place")).toBeVisible();
  expect(await written(life)).toBe("Other A.B$A");

  await button(page, "Rule Other").click();
  await page.getByLabel("Rule, with any grid").fill("flip");
  await button(page, "Apply").click();
  await expect.poll(() => written(life)).toBe("Flip A.B$A");
});
