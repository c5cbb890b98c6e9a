const NONE = "–";

export function formatCount(count: number): string {
  return Math.round(count).toLocaleString("en");
}

/** A share from 0 to 1. Only exactly none and exactly all are shown as 0% and 100%. */
export function formatPercent(share: number | null): string {
  if (share === null) return NONE;
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.9995) return ">99.9%";
  return share.toLocaleString("en", { style: "percent", minimumFractionDigits: share % 1 === 0 ? 0 : 1 });
}

export function formatDecimal(value: number | null): string {
  return value === null ? NONE : value.toFixed(3);
}

/** Milliseconds since 1970, in the reader's time zone. */
export function formatTime(time: number): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** "wrong-number" becomes "Wrong number". */
export function sentenceCase(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
}

/** Hundredths, with more digits only for a step that lies between two. */
export function formatThreshold(threshold: number): string {
  const isExtreme = Math.abs(threshold) < 0.001 || threshold > 0.999;
  return threshold.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: isExtreme ? 6 : 3 });
}

const RELATIVE = new Intl.RelativeTimeFormat("en");

/** "in 5 minutes", "3 hours ago" */
export function fromNow(time: number): string {
  const seconds = (time - Date.now()) / 1000;
  const units = [
    ["day", 86_400],
    ["hour", 3_600],
    ["minute", 60],
  ] as const;
  const [unit, length] = units.find(([, one]) => Math.abs(seconds) >= 1.5 * one) ?? (["second", 1] as const);
  return RELATIVE.format(Math.round(seconds / length), unit);
}
