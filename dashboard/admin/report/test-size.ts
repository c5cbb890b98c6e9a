import type { Evaluation } from "../../../shared/src/evaluation/report.ts";
import { plural } from "../ui/format.ts";
import { notice } from "../ui/layout.ts";

const FEWEST_OF_A_CLASS = 20;

/** A warning for a report with too few test messages to rest a decision on, as after retraining on a few labels. */
export function smallTestNotice({ classes: { scam, advert, genuine } }: Evaluation): HTMLElement | null {
  if (Math.min(scam, advert + genuine) >= FEWEST_OF_A_CLASS) return null;
  const tested = `${plural(scam, "scam")} and ${plural(advert + genuine, "other message")}`;
  return notice("warn", `This model's report tested only ${tested}, too few to rely on.`);
}
