import type { ComponentChildren } from "preact";
import type { ModelList } from "../../../shared/src/api/models.ts";
import type { ChannelReport, Evaluation } from "../../../shared/src/evaluation/report.ts";
import { counted } from "../../../shared/src/wording.ts";
import { Notice } from "../ui/layout.tsx";
import { versionName } from "../ui/names.ts";

const FEWEST_SCAMS = 30;
/** With fewer, a test that finds no false alarm still allows a rate of over 1%. */
const FEWEST_OTHERS = 400;

export function isLargeEnough({ classes: { scam, advert, genuine } }: Evaluation): boolean {
  return scam >= FEWEST_SCAMS && advert + genuine >= FEWEST_OTHERS;
}

/** Says what a report's figures rest on, where that is not simply a large test of this model. */
export function TestNotice({
  part: { evaluation, retraining },
  list,
}: {
  part: ChannelReport;
  list?: ModelList;
}): ComponentChildren {
  const { scam, advert, genuine } = evaluation.classes;
  const tested = `${counted(scam, "scam")} and ${counted(advert + genuine, "other message")}`;
  return (
    <>
      {retraining && (
        <Notice tone="accent">
          This version was retrained from {list ? versionName(list, retraining.tested) : `model ${retraining.tested}`}.
          The figures are from that model's test of {tested}, which retraining cannot repeat.
        </Notice>
      )}
      {!isLargeEnough(evaluation) && (
        <Notice tone="warn">
          This report tested only {tested}, too few to rely on or to compare with another version's.
        </Notice>
      )}
    </>
  );
}
