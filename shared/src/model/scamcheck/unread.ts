// Judging a message whose wording cannot be read, or that has none.
import type { Knowledge } from "../../read/links/knowledge.ts";
import type { Reading } from "../../read/reading.ts";
import { Type } from "../../read/text/tokens.ts";
import type { Evidence, ReasonCode } from "../../reasons.ts";
import { findWithoutWording } from "../../signals/findings.ts";
import type { Assessment } from "../file/types.ts";
import type { Constants } from "./constants.ts";
import { explainFindings } from "./explain.ts";
import { activate, logOdds } from "./network.ts";
import type { Parameters } from "./parameters.ts";

const DECEIVING = new Set<ReasonCode>(["lookalike-link", "misleading-link", "numeric-link", "download-link"]);

/** Abroad, honest sites are often unfamiliar, so a country's own ending settles nothing unless the link deceives. */
function oddsThatSettle({ code, domain = "" }: Evidence, constants: Constants): number {
  if (DECEIVING.has(code)) return constants.deceivingLinkOdds;
  if (/\.[a-z]{2}$/.test(domain)) return Infinity;
  return code === "risky-link-ending" ? constants.riskyEndingOdds : constants.unfamiliarLinkOdds;
}

/** A message that is only links, give or take punctuation. */
export function isBareLink({ message, tokens, unreadShare }: Reading): boolean {
  if (message.email || unreadShare > 0 || tokens.count === 0) return false;
  for (let at = 0; at < tokens.count; at++)
    if (tokens.type[at] !== Type.link && tokens.type[at] !== Type.mark) return false;
  return true;
}

export function assessWithoutWording(
  reading: Reading,
  { network, constants }: Parameters,
  knowledge: Knowledge,
): Assessment {
  const { all, link } = findWithoutWording(reading, knowledge);
  const sums = activate(network, all);
  const score = all.length > 0 ? logOdds(network, sums) : 0;
  const isSettled = reading.message.email?.from
    ? Math.abs(score) >= Math.log(constants.mailOdds)
    : isBareLink(reading) || (link !== undefined && score >= Math.log(oddsThatSettle(link.evidence!, constants)));
  const isDoubtful = !reading.message.email && !isBareLink(reading) && link && !DECEIVING.has(link.evidence!.code);
  return {
    score: isDoubtful ? Math.min(score, constants.doubtCeiling) : score,
    abstains: !isSettled,
    evidence: (toward) => explainFindings(network, sums, all, toward === "scam" ? 1 : -1),
  };
}
