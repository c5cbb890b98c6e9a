// A promoted model mostly has the shipped one's word lists, and often its weights too. An isolate opened those at start-up.
import { CHANNELS, type Channel } from "../../shared/src/message.ts";
import { decodeContents, encodeModel } from "../../shared/src/model/file/format.ts";
import type { Model, ModelContents, Thresholds } from "../../shared/src/model/file/types.ts";

/** Says that a model has the same word lists and domains as another. */
export interface Overlap {
  /** The other's id. */
  base: string;
  /** Set when these are all that differs. */
  thresholds?: Partial<Record<Channel, Thresholds>>;
}

export function withThresholdsOf({ thresholds }: Overlap, base: Model, id: string): Model {
  const parts = { ...base.parts };
  for (const channel of CHANNELS) {
    const part = parts[channel];
    if (part) parts[channel] = { ...part, thresholds: thresholds?.[channel] ?? part.thresholds };
  }
  return { ...base, id, parts };
}

/** An id follows from the whole file, so it shows whether anything differs. */
const idOf = (contents: ModelContents): string => decodeContents(encodeModel(contents)).id;
const knowledgeIdOf = ({ knowledge }: Model): string => idOf({ knowledge, parts: {} });

export function overlapOf(model: Model, base: Model): Overlap | undefined {
  if (knowledgeIdOf(model) !== knowledgeIdOf(base)) return undefined;
  const retuned = {
    base: base.id,
    thresholds: { sms: model.parts.sms?.thresholds, email: model.parts.email?.thresholds },
  };
  return idOf(withThresholdsOf(retuned, base, model.id)) === model.id ? retuned : { base: base.id };
}
