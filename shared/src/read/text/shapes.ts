// Numbers and codes count by their shape, since their digits change from one message to the next.
import { isAsciiDigit } from "./characters.ts";

/** A last separator before one or two digits is the decimal one, whether dot or comma. */
export function amountShape(digits: string): string {
  let whole = 0;
  let at = 0;
  for (; at < digits.length; at++) {
    const unit = digits.charCodeAt(at);
    if (digits[at] !== "," && digits[at] !== ".") whole = isAsciiDigit(unit) ? 10 * whole + unit - 48 : NaN;
    else if (digits.length - at <= 3) break;
  }
  if (at < digits.length && whole < 7) return "<small-amount>";
  return whole >= 100 && whole % 50 === 0 && !Number(digits.slice(at + 1)) ? "<round-amount>" : "<amount>";
}

export function numberShape(digits: string, hasSeparator: boolean): string {
  if (hasSeparator) {
    if (digits.includes(":")) return "<time>";
    if (/^\d+[/.-]\d+[/.-]\d|^\d\d?\/\d/.test(digits)) return "<date>";
    if (/[.,]/.test(digits)) return "<decimal>";
  }
  return digits.length <= 3 ? "<number>" : digits.length <= 8 ? "<code>" : "<reference>";
}

/** The shape of a run of letters and digits that is not a disguised word. */
export function mixedShape(text: string): string {
  if (/^x+\d+$/.test(text)) return "<masked>";
  const unit = /^\d+([a-z]{1,5})$/.exec(text)?.[1];
  if (unit) return `<number>${unit}`;
  return text.length <= 3 ? text : "<mixed>";
}
