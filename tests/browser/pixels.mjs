import { PNG } from "pngjs";

/** A picture's colour at a point, as "r,g,b". */
export function colours(png) {
  const { width, height, data } = PNG.sync.read(png);
  const at = (x, y) =>
    data
      .subarray(4 * (Math.floor(y) * width + Math.floor(x)))
      .subarray(0, 3)
      .join();
  const count = (colour) => {
    const [red, green, blue] = colour.split(",").map(Number);
    let found = 0;
    for (let i = 0; i < data.length; i += 4) found += data[i] === red && data[i + 1] === green && data[i + 2] === blue;
    return found;
  };
  return { width, height, at, count };
}

export const CELL = "29,36,51";
export const PAPER = "251,250,247";

export async function canvasColours(element) {
  return colours(await element.locator("canvas").first().screenshot());
}
