// Pictures at build time, and the Markdown plug-ins.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import MarkdownIt from "markdown-it";
import { GifReader } from "omggif";
import { remark } from "remark";
import forMarkdownIt from "../../dist/markdown-it.js";
import forRemark from "../../dist/remark.js";
import { render } from "../../dist/render.js";
import { CELL, colours, PAPER } from "../browser/pixels.mjs";

const picture = async (options) => colours(Buffer.from(await render(options)));
const fence = (info, text = "") => `\`\`\`life ${info}\n${text}\n\`\`\`\n`;

test("a picture has the cells of its generation, where the camera puts them", async () => {
  const { width, height, at, count } = await picture({
    pattern: "acorn",
    gen: 5206,
    zoom: 1,
    width: 3000,
    height: 3000,
  });
  assert.deepEqual([width, height, count(CELL), at(0, 0)], [3000, 3000, 633, PAPER]);
  const near = await picture({ text: "3o!", gen: 1, x: 1, y: 0, zoom: 4, width: 40, height: 40, ratio: 2 });
  assert.deepEqual([near.width, near.at(40, 32), near.at(32, 40), near.count(CELL)], [80, CELL, PAPER, 3 * 64]);
});

test("marks, legends and trails are drawn, and words stay text", async () => {
  const marks = [
    { rect: [0, 0, 3, 3], label: "<b>&", color: "#f0f" },
    { cell: "0 0", label: "later", gens: "9-" },
  ];
  const svg = await render({ pattern: "glider", overlay: "regions", marks, alt: "</title>", format: "svg" });
  assert.match(svg, /&#60;b&#62;&#38;<\/text>.*dead list/s);
  assert.doesNotMatch(svg, /<b>|later|<title><\/title>/);
  assert.doesNotMatch(
    await render({ pattern: "glider", overlay: "regions", inspector: "none", format: "svg" }),
    /<text/,
  );
  const magenta = async (label) =>
    (await picture({ pattern: "glider", marks: [{ ...marks[0], label }] })).count("255,0,255");
  assert.ok((await magenta("WWWW")) > (await magenta("")));
  const trailing = await picture({
    pattern: "glider",
    gen: 20,
    tint: "trails",
    x: 3,
    y: 3,
    zoom: 4,
    width: 100,
    height: 100,
  });
  assert.deepEqual([trailing.count(CELL), trailing.at(50, 50) === PAPER], [5 * 16, false]);
});

test("a long label wraps and keeps off the cells, a GIF holds every phase, and nibbles has its table", async () => {
  const card = { pattern: "pulsar", width: 1200, height: 630 };
  const marks = [{ cell: [6, 6], color: "#f0f", label: "The middle of the pulsar, which is always empty. ".repeat(3) }];
  assert.equal((await picture({ ...card, marks })).count(CELL) > 0.98 * (await picture(card)).count(CELL), true);
  assert.ok((await render({ ...card, marks, format: "svg" })).match(/<text/g).length > 3);
  assert.match(await render({ pattern: "glider", overlay: "nibbles", format: "svg" }), /north &#62;&#62; 3.*0011/s);

  const gif = new GifReader(
    await render({ pattern: "glider", format: "gif", frames: 2, stride: 400, width: 300, height: 300 }),
  );
  const pixels = new Uint8Array(4 * 300 * 300);
  for (const frame of [0, 1]) {
    gif.decodeAndBlitFrameRGBA(frame, pixels);
    assert.ok(
      pixels.some((value, i) => i % 4 === 0 && value < 50),
      `frame ${frame}`,
    );
  }
});

test("faulty options are refused, and what is passed over is told", async () => {
  for (const [options, message] of [
    [{}, /needs one of/],
    [{ pattern: "acron" }, /nearest is “acorn”/],
    [{ pattern: "acorn", overlay: "region" }, /overlay should be/],
    [{ pattern: "acorn", widht: 9 }, /no option “widht”/],
    [{ pattern: "acorn", width: 1e5 }, /8192/],
    [{ pattern: "acorn", format: "jpeg" }, /png, svg or gif/],
    [{ pattern: "acorn", gen: "soon" }, /not a generation/],
    [{ pattern: "acorn", marks: [{ cell: "1" }] }, /cell should be/],
    [{ pattern: "acorn", engine: "simd", overlay: "tree" }, /hashlife/],
    [{ src: "no such file" }, /could not be read/],
  ])
    await assert.rejects(render(options), { name: "LifeError", message });
  const warnings = [];
  await render({ text: "#C [[ STARS ]]\n3o!", onWarning: (warning) => warnings.push(warning) });
  assert.match(warnings.join(), /STARS/);
});

const PLUG_INS = {
  "markdown-it": (text, options, path) => new MarkdownIt().use(forMarkdownIt, options).render(text, { path }),
  remark: (value, options, path) => String(remark().use(forRemark, options).processSync({ value, path })),
};

for (const [name, convert] of Object.entries(PLUG_INS)) {
  test(`${name} turns a fence into the element, its marks, its picture and its space`, () => {
    const figure = fence(`autoplay zoom=4 alt='A "<glider>"'`, 'bo$2bo$3o!\nmark cell="1 0" label="true"');
    const made = convert(`${figure}\n${figure}\n\`\`\`lifelike\nx\n\`\`\``, { script: "/q.js" });
    assert.match(
      made,
      /<quad-life autoplay zoom="4" alt="A &#34;&#60;glider&#62;&#34;" rle="bo&#36;2bo&#36;3o!" style="display:block;height:360px">/,
    );
    assert.match(made, /<quad-life-mark cell="1 0" label="true">/);
    assert.deepEqual(
      [made.match(/q\.js/g).length, made.match(/<img/g).length, made.includes("lifelike")],
      [1, 2, true],
    );
    assert.equal(colours(Buffer.from(/base64,([^"]*)/.exec(made)[1], "base64")).width, 1360);
  });

  test(`${name} fails the build with the post's own line, and writes pictures as files`, (t) => {
    const folder = mkdtempSync(join(tmpdir(), "quadlife-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const path = join(folder, "post.md");
    for (const [text, line, message] of [
      [fence("", 'mark cell="0 0"\nx = 3, y = 3\nbo$2bo$\n3o?o!'), 10, /post\.md, line 10: /],
      [fence("", '3o!\nmark rect="1 2"'), 8, /rect should be/],
      [fence("onclick=x", "3o!"), 6, /no attribute “onclick”/],
      [fence('alt="open', "3o!"), 6, /should be like/],
      [fence("pattern=acorn", "3o!"), 6, /only one of/],
      [fence("src=lost.rle"), 6, /could not be read/],
    ]) {
      // The parser is not shown the front matter.
      writeFileSync(path, `---\ntitle: A post\n---\nProse.\n\n${text}`);
      assert.throws(() => convert(`Prose.\n\n${text}`, {}, path), { line, message });
    }
    writeFileSync(join(folder, "row.rle"), "3o!");
    const made = convert(
      fence("src=row.rle engine=mine"),
      { pictures: { folder: join(folder, "out"), url: "/f/" }, dark: true },
      path,
    );
    assert.deepEqual(made.match(/life-\w+\.png/g).sort(), readdirSync(join(folder, "out")).sort());
  });
}
