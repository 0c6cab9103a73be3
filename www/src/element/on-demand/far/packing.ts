// A canvas's pixels, in far less memory.

/** Runs of pixels, each as its difference from the row above and its length. Cells make long ones. */
export interface Packed {
  width: number;
  height: number;
  runs: Int32Array;
}

export function pack(picture: HTMLCanvasElement): Packed {
  const { width, height } = picture;
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(picture, 0, 0);
  const [pixels, runs] = [new Int32Array(context.getImageData(0, 0, width, height).data.buffer), [] as number[]];
  context.canvas.width = 0;
  const difference = (at: number): number => (pixels[at] as number) ^ (at < width ? 0 : (pixels[at - width] as number));
  for (let at = 0; at < pixels.length; ) {
    const [start, value] = [at, difference(at)];
    while (at < pixels.length && difference(at) === value) at++;
    runs.push(value, at - start);
  }
  return { width, height, runs: Int32Array.from(runs) };
}

export function unpack({ width, height, runs }: Packed): ImageBitmap {
  const [image, canvas] = [new ImageData(width, height), new OffscreenCanvas(width, height)];
  const pixels = new Int32Array(image.data.buffer);
  for (let run = 0, at = 0; run < runs.length; run += 2) {
    for (const end = at + (runs[run + 1] as number); at < end; at++)
      pixels[at] = (runs[run] as number) ^ (at < width ? 0 : (pixels[at - width] as number));
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.transferToImageBitmap();
}
