// A sum of words, written out in binary with a gap between one cell's nibble and the next.
//
//   sum so far   0000 0011 0010
//   north-east   0010 0000 0010      this row slides in, by as many bits as it was shifted
//   new sum      0010 0011 0100

import type { Text } from "../pen";
import { inkOf, type Plate, softInk } from "./inks";

export const WORD_ROW = 20;

export type Word = [label: string, bits: bigint, shift: number];

/** The room for the labels. */
const LEFT = 78;

/** Narrower than this, 64 bits cannot be read. */
const WIDE = 600;

export function fitsWholeWord({ width }: Plate): boolean {
  return width >= WIDE;
}

/** Of the two 32-bit words that make a 64-bit one, the first cell of the one that has more set. */
export function busierHalf(words: Word[]): 0 | 8 {
  const ones = (shift: bigint): number =>
    words.reduce((sum, [, bits]) => sum + ((bits >> shift) & 0xffffffffn).toString(2).replaceAll("0", "").length, 0);
  return ones(0n) > ones(32n) ? 8 : 0;
}

/** Shows `count` cells from the `first`. `arrived` is how far a shifted row has come, from 0 to 1. */
export function paintWords(
  { pen, palette, width }: Plate,
  top: number,
  words: Word[],
  [first, count]: [number, number],
  arrived = 1,
): void {
  const pitch = Math.min(12, (width - LEFT) / (4.6 * count));
  const placeOf = (bit: number): number => LEFT + pitch * (bit + 0.5 + 0.6 * Math.floor(bit / 4));
  const size = Math.min(13, 1.6 * pitch);
  for (let cell = 0; cell < count; cell++) {
    // The lowest bit of a nibble is the cell itself.
    const box = [placeOf(4 * cell + 3) - pitch / 2, top, pitch, WORD_ROW * words.length];
    pen.fill([box], inkOf(palette, "quiet", 0.16));
  }
  words.forEach(([label, bits, shift], row) => {
    const y = top + (row + 0.5) * WORD_ROW;
    const digits = [
      ...bits
        .toString(2)
        .padStart(64, "0")
        .slice(4 * first, 4 * (first + count)),
    ];
    const texts = digits
      .map((text, bit): Text => ({ x: placeOf(bit) * arrived + placeOf(bit + shift) * (1 - arrived), y, text }))
      .filter(({ x }) => x > LEFT && x < placeOf(4 * count));
    const isAnswer = label === "next cells";
    const ink = shift || isAnswer ? inkOf(palette, isAnswer ? "written" : "read") : { colour: palette.cell };
    const only = (digit: string): Text[] => texts.filter(({ text }) => text === digit);
    pen.write([{ x: 0, y, text: shift ? `+ ${label}` : label }], 11, softInk(palette), "start");
    pen.write(only("0"), size, { colour: palette.cell, alpha: 0.28 });
    pen.write(only("1"), size, ink);
  });
}
