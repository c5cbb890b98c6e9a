import { chosenResult, type Report } from "../../../shared/src/evaluation/report.ts";
import type { Channel } from "../../../shared/src/message.ts";
import type { Child } from "../ui/dom.ts";
import { columns } from "../ui/layout.ts";
import { calibrationCard, disguisesCard, groupsCard, mistakesCard } from "./breakdowns.ts";
import { methodsCard, precisionRecallCard } from "./methods.ts";
import { classesCard, headline } from "./summary.ts";
import { sweepCard } from "./sweep.ts";
import { smallTestNotice } from "./test-size.ts";
import { importanceCard, tellTaleCard, topWordsCards } from "./words.ts";

/** One channel, which the report must have. */
export function reportView(report: Report, channel: Channel): Child {
  const part = report.channels[channel]!;
  const { data, evaluation, words } = part;
  const results = report.methods.filter((result) => result.channel === channel);
  const chosen = chosenResult(report, channel)!;
  return [
    smallTestNotice(evaluation),
    headline(evaluation),
    sweepCard(results, chosen),
    methodsCard(results, chosen, report.folds),
    columns(precisionRecallCard(results, chosen), classesCard(data)),
    mistakesCard(evaluation),
    groupsCard("source", evaluation.bySource),
    groupsCard("kind", evaluation.byKind),
    columns(calibrationCard(evaluation), disguisesCard(evaluation)),
    tellTaleCard(words.tellTale),
    topWordsCards(words),
    importanceCard(part),
  ];
}
