import * as z from "zod/mini";
import { ScamcheckError } from "../errors.ts";
import { CHANNEL_METHODS, CHANNEL_PURPOSES, type ReportingChannel } from "./channels.ts";
import { isoCountry } from "./country.ts";

const shortText = z.string().check(z.trim(), z.minLength(1), z.maxLength(200));
const settingSchema = z.array(
  z.strictObject({
    country: z.string().check(z.regex(/^(?:[A-Za-z]{2}|\*)$/), z.toUpperCase(), z.overwrite(isoCountry)),
    purpose: z.enum(CHANNEL_PURPOSES),
    method: z.enum(CHANNEL_METHODS),
    contact: shortText.check(z.overwrite((contact) => contact.replace(/^https?:\/\//i, ""))),
    name: z.optional(shortText),
  }),
);

/** Reads the REPORTING_CHANNELS setting. Throws `bad-setting`, naming the entry and field at fault. */
export function parseOperatorChannels(setting: string): ReportingChannel[] {
  let entries: unknown;
  try {
    entries = JSON.parse(setting);
  } catch {
    throw new ScamcheckError("bad-setting", "REPORTING_CHANNELS is not valid JSON.");
  }
  const parsed = z.safeParse(settingSchema, entries);
  if (parsed.success) return parsed.data;
  const [index, field] = parsed.error.issues[0]!.path;
  if (typeof index !== "number") throw new ScamcheckError("bad-setting", "REPORTING_CHANNELS must be a JSON list.");
  const fault = field ? `has no valid "${String(field)}"` : "must hold only country, purpose, method, contact and name";
  throw new ScamcheckError("bad-setting", `Entry ${index + 1} of REPORTING_CHANNELS ${fault}.`);
}
