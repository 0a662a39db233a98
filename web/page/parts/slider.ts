// The values that are worth trying for a setting, judged by how its own is written.

/** In order. There are none unless it is a plain number or a percentage. */
export function stopsFor(written: string): string[] {
  const [, digits, decimals = "", unit = ""] =
    /^(-?\d{1,9}(?:\.(\d{1,6}))?)(%?)$/.exec(written) ?? [];
  if (digits === undefined) return [];
  const value = Number(digits);
  const isChance = unit ? value >= 0 && value <= 100 : decimals !== "" && value >= 0 && value <= 1;
  const reach = isChance
    ? unit
      ? 100
      : 1
    : Math.max(decimals ? 1 : 10, Math.ceil(2 * Math.abs(value)));
  const finest = isChance && !unit ? 0.01 : 10 ** -decimals.length;
  const step = Math.max(finest, 10 ** Math.floor(Math.log10(reach / 20)));
  const first = value < 0 ? -Math.ceil(reach / step) : 0;
  const count = Math.ceil(reach / step) - first + 1;
  const even = Array.from({ length: count }, (_, it) => Number(((first + it) * step).toFixed(6)));
  return [...new Set([...even, value])].sort((a, b) => a - b).map((it) => `${it}${unit}`);
}

export const isFlag = (written: string): boolean => written === "true" || written === "false";

/** A few values round this one, as a sweep's `--vary` writes them. */
export function sweepValues(written: string): string {
  if (isFlag(written)) return "false,true";
  const stops = stopsFor(written).slice(1);
  const gap = Math.ceil(stops.length / 10);
  const few = stops.filter((_, place) => place % gap === gap - 1);
  return few.length > 0 ? few.join(",") : `${written},${written}+1,${written}+2`;
}
