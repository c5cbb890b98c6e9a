import { ScamcheckError } from "../errors.ts";
import type { Channel } from "../message.ts";
import { decodeContents, encodeModel } from "../model/file/format.ts";
import type { ModelContents, Thresholds } from "../model/file/types.ts";
import { metricsOf, rateOf } from "./metrics.ts";
import { chosenResult, type Evaluation, type MethodResult, type Metrics, type Report } from "./report.ts";

function measuredAt({ sweep }: MethodResult, threshold: number): Metrics {
  const point = sweep.points.find((candidate) => candidate.threshold === threshold);
  if (!point) {
    throw new ScamcheckError(
      "threshold-invalid",
      `The report's sweep has no step at ${threshold}; use whole hundredths.`,
    );
  }
  return metricsOf(point);
}

/** The sweep gives the new totals. Breakdowns would need the test messages, so they are dropped, not left stale. */
function evaluationAt(evaluation: Evaluation, scam: Metrics, warned: Metrics): Evaluation {
  const mistakes = { total: scam.fn + scam.fp, quoted: [] };
  return {
    ...evaluation,
    scam,
    warned,
    mistakes,
    bySource: [],
    byKind: [],
    byLanguage: [],
    disguises: [],
    family: rateOf(0, 0),
  };
}

/** For a part that was kept from a base model whose report was not at hand, as in all that version 0.1.0 adapted. */
export function unmeasuredText(channel: Channel): string {
  const messages = channel === "sms" ? "texts" : "e-mails";
  return `This model's report has no figures for ${messages}, so their thresholds cannot be changed; run "train --method adapted" again with some labelled ${messages} in the data, and publish that.`;
}

function reportAt(report: Report, channel: Channel, thresholds: Thresholds): Report {
  const [chosen, section] = [chosenResult(report, channel), report.channels[channel]];
  if (!chosen || !section) throw new ScamcheckError("threshold-invalid", unmeasuredText(channel));
  const test = measuredAt(chosen, thresholds.scam);
  const evaluation = evaluationAt(section.evaluation, test, measuredAt(chosen, thresholds.suspicious));
  const changed = { ...chosen, thresholds, test, validation: undefined, crossValidation: undefined };
  return {
    ...report,
    methods: report.methods.map((result) => (result === chosen ? changed : result)),
    channels: { ...report.channels, [channel]: { ...section, evaluation } },
  };
}

/** A new version, ready to upload: the same weights with other thresholds, which must be steps of the report's sweep. */
export function withThresholds(
  { parts, knowledge }: ModelContents,
  report: Report,
  channel: Channel,
  thresholds: Thresholds,
): { model: Uint8Array<ArrayBuffer>; report: Report } {
  const part = parts[channel];
  if (!part) throw new ScamcheckError("threshold-invalid", `The model has no ${channel} part.`);
  if (thresholds.suspicious > thresholds.scam) {
    throw new ScamcheckError("threshold-invalid", "The suspicious threshold cannot be above the scam threshold.");
  }
  const changed = reportAt(report, channel, thresholds);
  const model = encodeModel({ knowledge, parts: { ...parts, [channel]: { ...part, thresholds } } });
  return { model, report: { ...changed, model: decodeContents(model).id } };
}
