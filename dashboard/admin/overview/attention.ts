import { warnedIn } from "../../../shared/src/api/campaigns.ts";
import { troubleOf } from "../forwarding/trouble.tsx";
import { formatCount } from "../ui/format.ts";
import type { Tone } from "../ui/names.ts";
import type { Installation } from "./installation.ts";
import { counted } from "../../../shared/src/wording.ts";

export interface Concern {
  tone: Tone;
  text: string;
  /** The page that deals with it. */
  page: string;
  link: string;
}

/** The most urgent first. */
export function concernsOf(installation: Installation): Concern[] {
  const { forwarding, metrics, models, campaigns, feedback, lists, rules, alerts } = installation;
  const rising = campaigns.filter((one) => one.rising && warnedIn(one.verdicts) > 0).length;
  const stale = lists.filter((list) => list.stale).map(({ name }) => name);
  const broken = rules.filter(({ problem }) => problem).length;
  const alertProblem = alerts.problem ?? (alerts.alerts[0]?.sent === null ? alerts.alerts[0].error : null);
  const { disputed, totals } = feedback;
  const all: [string | false | null | undefined, Tone, string, string][] = [
    [troubleOf(forwarding), "bad", "forwarding", "Open Forwarding"],
    [
      forwarding.dead > 0 && `${counted(forwarding.dead, "message")} ran out of retries and never reached your server.`,
      "bad",
      "forwarding",
      "See the dead letters",
    ],
    [
      metrics.model !== models.live &&
        "The promoted model is not serving. If this lasts over a minute, it cannot be read.",
      "warn",
      "versions",
      "Open Versions",
    ],
    [
      rising > 0 && `${counted(rising, "campaign")} with warned messages ${rising === 1 ? "is" : "are"} rising.`,
      "warn",
      "campaigns?view=rising",
      "Open Campaigns",
    ],
    [alertProblem && `Alerts are not getting through. ${alertProblem}`, "warn", "alerts", "Open Alerts"],
    [stale.length > 0 && `These block lists are stale: ${stale.join(", ")}.`, "warn", "lists", "Open Block lists"],
    [broken > 0 && `${counted(broken, "rule")} cannot match as written.`, "warn", "rules", "Open Rules"],
    [
      disputed > 0 && `Later reports dispute ${formatCount(disputed)} of your review decisions.`,
      "warn",
      "review",
      "Decide again",
    ],
    [
      totals.pending > disputed && `${counted(totals.pending - disputed, "reported message")} to review.`,
      "accent",
      "review",
      "Open Review",
    ],
  ];
  return all.flatMap(([text, tone, page, link]) => (text ? { text, tone, page, link } : []));
}
