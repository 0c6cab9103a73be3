let grouping: Intl.NumberFormat | null = null;

/** Every digit, with thousands marked as "go to" reads them. */
export function grouped(count: number | bigint): string {
  grouping ??= new Intl.NumberFormat("en");
  return grouping.format(count);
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
