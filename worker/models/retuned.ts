// The shipped model with other thresholds is the commonest promotion, and an isolate has all its tables already.
import { CHANNELS, type Channel } from "../../shared/src/message.ts";
import { decodeContents, encodeModel } from "../../shared/src/model/file/format.ts";
import type { Model, Thresholds } from "../../shared/src/model/file/types.ts";

/** How a model differs from another in nothing but its thresholds. */
export interface Retuning {
  /** The other's id. */
  of: string;
  thresholds: Partial<Record<Channel, Thresholds>>;
}

export function retuned(base: Model, id: string, { thresholds }: Retuning): Model {
  const parts = { ...base.parts };
  for (const channel of CHANNELS) {
    const part = parts[channel];
    if (part) parts[channel] = { ...part, thresholds: thresholds[channel] ?? part.thresholds };
  }
  return { ...base, id, parts };
}

/** An id follows from the whole file, so it shows whether anything else differs. */
export function retuningOf(model: Model, base: Model): Retuning | undefined {
  const retuning = {
    of: base.id,
    thresholds: { sms: model.parts.sms?.thresholds, email: model.parts.email?.thresholds },
  };
  return decodeContents(encodeModel(retuned(base, model.id, retuning))).id === model.id ? retuning : undefined;
}
