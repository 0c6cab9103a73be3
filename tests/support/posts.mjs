// Posts such as people write, for the test and the benchmark of what a reader downloads.

const history = `x = 5, y = 3, rule = LifeHistory\n.A2.D$2.A.D$3A!\n#C [[ ZOOM 12 AUTOSTART LABEL 2 -2 12 "in" ]]`;
const mark = `<quad-life-mark rect="0 0 2 8" label="edge"></quad-life-mark>`;

/** Each has its name, its markup, and the one wasm file that it should fetch. */
export const POSTS = [
  ["A glider", `<quad-life autoplay>bo$2bo$3o!</quad-life>`, "embed"],
  ["A History pattern with a viewer script", `<quad-life><pre>${history}</pre></quad-life>`, "embed"],
  [
    "An overlay, on a torus",
    `<quad-life editable pattern="glider" overlay="nibbles" rule="B36/S23:T32,32"></quad-life>`,
    "embed",
  ],
  [
    "The `regions` overlay, with a mark",
    `<quad-life autoplay pattern="acorn" overlay="regions">${mark}</quad-life>`,
    "embed",
  ],
  ["HashLife in slow motion", `<quad-life slow engine="gosper" pattern="glider"></quad-life>`, "embed"],
  ["A Generations pattern", `<quad-life><pre>x = 2, y = 2, rule = /2/3\n2A$2B!</pre></quad-life>`, "engine"],
];
