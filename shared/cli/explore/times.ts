const EPOCH = /^\d{10}(?:\d{3})?$/;
/** Days as a spreadsheet counts them, from 1982 to 2064. */
const SERIAL = /^[3-5]\d{4}(?:\.\d+)?$/;
const SERIAL_OF_1970 = 25_569;
const YEAR_FIRST = /^(\d{4})[/.-](\d\d?)[/.-](\d\d?)(?:[T ,]+(.*))?$/;
const YEAR_LAST = /^(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)(?:[T ,]+(.*))?$/;
const MONTH_NAME = /JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC/;
/** An offset after the clock, or one of the names in RFC 5322. */
const ZONE = /Z$|GMT|UTC|\b[ECMP][SD]T\b|(?::\d\d(?:\.\d+)?|[AP]M) ?[+-]\d\d/;

function asUtc(written: string): number {
  return Date.parse(ZONE.test(written) ? written : `${written} UTC`);
}

function fromParts(year: string, month: string, day: string, clock: string = "00:00"): number {
  return asUtc(`${year.padStart(4, "20")}/${month}/${day} ${clock}`);
}

function parseTime(written: string, order?: "day-first" | "month-first"): number {
  if (EPOCH.test(written)) return Number(written.padEnd(13, "0"));
  if (SERIAL.test(written)) return 1000 * Math.round((Number(written) - SERIAL_OF_1970) * 86_400);
  const iso = YEAR_FIRST.exec(written);
  if (iso) return fromParts(iso[1]!, iso[2]!, iso[3]!, iso[4]);
  const [, first, second, year, clock] = YEAR_LAST.exec(written) ?? [];
  if (!year) return MONTH_NAME.test(written) && /\d{4}/.test(written) ? asUtc(written) : NaN;
  if (!order) return NaN;
  return order === "day-first" ? fromParts(year, second!, first!, clock) : fromParts(year, first!, second!, clock);
}

/** One file's times, as UTC unless they name a zone. 01/02/2026 is read only if the file's other dates settle it. */
export function parseTimes(column: readonly string[]): (number | undefined)[] {
  const times = column.map((written) => written.toUpperCase());
  const holdsDays = (part: number): boolean => times.some((written) => Number(YEAR_LAST.exec(written)?.[part]) > 12);
  const order = holdsDays(1) === holdsDays(2) ? undefined : holdsDays(1) ? "day-first" : "month-first";
  return times.map((written) => parseTime(written, order)).map((time) => (Number.isNaN(time) ? undefined : time));
}
