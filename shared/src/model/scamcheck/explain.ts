import { quoteClauses } from "../../read/text/clauses.ts";
import { Type } from "../../read/text/tokens.ts";
import { MOST_REASONS, type Evidence, type ReasonCode } from "../../reasons.ts";
import type { Finding } from "../../signals/common/finding.ts";
import { tellingClause } from "../../signals/common/telling.ts";
import { tokenEffects } from "../lstm/network.ts";
import { effectOf, type Network } from "./network.ts";
import type { Parameters } from "./parameters.ts";
import type { View } from "./view.ts";

interface Weighed {
  code: ReasonCode;
  finding: Finding;
  /** Change in log-odds toward the verdict. */
  effect: number;
}

const LEAST_EFFECT = 0.05;
/** Facts that no scammer can copy, and the code that a reader must be told to guard. */
const REASSURING = new Set<ReasonCode>([
  "official-link",
  "government-link",
  "known-link",
  "gives-code",
  "authenticated-sender",
]);
/** A reader cannot see these for themselves, so they are told whenever they counted. */
const UNSEEN = new Set<ReasonCode>(["disguised-letters", "hidden-characters"]);
/** A named trick goes first, and makes the plainer reasons beside it needless. */
const TRICKS = new Map<ReasonCode, ReasonCode[]>([
  ["new-number-money", ["new-number", "asks-for-payment"]],
  ["reply-to-activate", []],
  ["card-collection", []],
  ["gift-cards", ["asks-for-payment", "asks-for-code"]],
  ["changed-bank-details", ["asks-for-details", "payment-details"]],
  ["safe-account", ["asks-for-payment"]],
  ["pay-to-receive", ["asks-for-payment"]],
  ["qr-code", []],
  ["call-to-cancel", ["asks-to-call"]],
]);
const TRICK_EFFECT = 10;

/** Strongest first, one of each code, with a disguise no later than third. */
function rank(weighed: Weighed[]): Finding[] {
  const ranked: Weighed[] = [];
  if (weighed.length > 1) weighed.sort((first, second) => second.effect - first.effect);
  for (const next of weighed) {
    const isSaid = ranked.some(({ code }) => code === next.code || TRICKS.get(code)?.includes(next.code));
    if (next.effect >= LEAST_EFFECT && !isSaid) ranked.push(next);
  }
  const unseen = ranked.findIndex(({ code }) => UNSEEN.has(code));
  if (unseen > 2) ranked.splice(2, 0, ...ranked.splice(unseen, 1));
  return ranked.map(({ finding }) => finding);
}

/** Ranks the findings that reassure, or those that do not, by an effect. */
function strongest(
  findings: readonly Finding[],
  reassures: boolean,
  weigh: (finding: Finding, code: ReasonCode) => number,
): Finding[] {
  const weighed: Weighed[] = [];
  for (const finding of findings) {
    const code = finding.evidence?.code;
    if (code && REASSURING.has(code) === reassures) weighed.push({ code, finding, effect: weigh(finding, code) });
  }
  return weighed.length > 0 ? rank(weighed) : [];
}

/** The findings of a message without readable wording, by how far each really moved the score. */
export function explainFindings(network: Network, sums: number[], findings: Finding[], sign: 1 | -1): Evidence[] {
  return strongest(findings, sign < 0, (finding) => sign * effectOf(network, sums, finding)).map(
    ({ evidence }) => evidence!,
  );
}

/** Where a token of a view stands in the whole message. */
function inWhole(at: number, { reading }: View, whole: View): number {
  return reading === whole.reading ? at : whole.reading.tokens.indexFrom(reading.tokens.start[at]!);
}

/** The evidence of the first findings. A quote's clauses are found in the whole message. */
function quoted(findings: Finding[], view: View, whole: View): Evidence[] {
  const { folded, tokens } = whole.reading;
  return findings.slice(0, MOST_REASONS).map(({ evidence, words }) => {
    if (!words) return evidence!;
    const stretch = { first: inWhole(words.first, view, whole), last: inWhole(words.last, view, whole) };
    return { code: evidence!.code, quote: quoteClauses(folded, tokens, stretch) };
  });
}

const isBesideTrustedLink = ({ signals }: Finding): boolean =>
  signals.some(({ name }) => name === "contact:beside-trusted-link");

/** Why no warning is given. A trusted link is no comfort beside another way to reach the sender. */
export function explainClear(whole: View, { network }: Parameters): Evidence[] {
  const { findings, sums } = whole;
  const ranked = strongest(findings.all, true, (finding, code) => {
    if (finding === findings.link && findings.all.some(isBesideTrustedLink)) return 0;
    const effect = -effectOf(network, sums, finding);
    return code === "gives-code" ? Math.max(effect, 1) : effect;
  });
  return quoted(ranked, whole, whole);
}

/** The share of the wording's push toward fraud that comes from a finding's words, or from the links. */
function shareOf(finding: Finding, { reading: { tokens }, findings, scores }: View): number {
  const { words } = finding;
  if (!words && finding !== findings.link) return 0;
  let part = 0;
  let all = 0;
  for (let at = 0; at < tokens.count; at++) {
    if (scores[at]! <= 0) continue;
    all += scores[at]!;
    if (words ? at >= words.first && at <= words.last : tokens.type[at] === Type.link) part += scores[at]!;
  }
  return part && part / all;
}

/** The words that decided: the scores of the tokens of `view` in the eyes of whatever tipped the verdict. */
export type Decider = { scores: Float64Array; view: View };

export function sequenceDecider(view: View, { sequencer }: Parameters): Decider | undefined {
  const { steps, reading } = view;
  return steps && { scores: tokenEffects(sequencer!.lstm(), steps, 0, reading.tokens), view };
}

/** The scores of a core's tokens, at their places in the whole message. */
function scoresInWhole({ scores, view }: Decider, whole: View): Float64Array {
  if (view === whole) return scores;
  const { count, buffers } = whole.reading.tokens;
  const placed = buffers.floats(count).fill(0, 0, count);
  for (let at = 0; at < view.reading.tokens.count; at++) placed[inWhole(at, view, whole)] = scores[at]!;
  return placed;
}

/**
 * Why a warning is given. Each finding is credited with its own effect and with its words' share of the wording's.
 * The wording is quoted when it decided, or when no finding explains the verdict.
 */
export function explainWarning(view: View, whole: View, { network }: Parameters, decider?: Decider): Evidence[] {
  const { findings, sums, scores } = view;
  const wordingEffect = Math.max(0, effectOf(network, sums, view.wording)) + Math.max(0, view.shift);
  const found = strongest(findings.all, false, (finding, code) => {
    const effect = effectOf(network, sums, finding) + shareOf(finding, view) * wordingEffect;
    return effect + (TRICKS.has(code) ? TRICK_EFFECT : 0);
  });
  const ranked = quoted(found, view, whole);
  const explainsWords = found.some(({ evidence, words }) => words || (evidence!.quote !== "" && !evidence!.domain));
  if (!decider && ranked.length > 0 && (explainsWords || wordingEffect < 1)) return ranked;
  const quote = tellingClause(whole.reading, scoresInWhole(decider ?? { scores, view }, whole));
  if (!quote || ranked.slice(0, 2).some((evidence) => evidence.quote === quote)) return ranked;
  return ranked.toSpliced(Math.min(2, ranked.length), 0, { code: "scam-wording", quote });
}
