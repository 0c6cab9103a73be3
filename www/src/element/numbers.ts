/** Every digit of a whole number, with thousands marked as "go to" reads them. `Intl` would delay the first frame. */
export function grouped(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Three figures, for where there is little room. */
export function brief(count: number | bigint): string {
  const value = Number(count);
  if (value < 1e5) return grouped(Math.round(value));
  const thousands = Math.floor(Math.log10(value * 1.0005) / 3);
  const unit = ["", "k", "M", "G", "T"][thousands];
  return unit
    ? `${Number((value / 1000 ** thousands).toPrecision(3))}${unit}`
    : value.toExponential(2).replace("+", "");
}

/**
 * It changes when a playing board's numbers are due to be written again. New text costs the article a layout, and nobody
 * reads sixty numbers a second. All boards go by one clock, so they share that layout, and synced ones agree.
 */
export function updateSlot(): number {
  return Math.floor(Number(document.timeline.currentTime) / 125);
}
