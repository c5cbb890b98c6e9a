import type { Example } from "../../message.ts";
import { observe, type FirstStage } from "../../model/scamcheck/view.ts";
import type { Random } from "../../random.ts";
import { read, type Reading } from "../../read/reading.ts";
import type { Signal } from "../../signal.ts";
import type { Finding } from "../../signals/common/finding.ts";
import { findWithoutWording } from "../../signals/findings.ts";
import { Buffers } from "../../tables/buffers.ts";
import type { Prepared } from "../common/vocabulary.ts";
import type { Sample } from "./fit-network.ts";
import {
  blurWording,
  drawRareSigns,
  linkBorrower,
  padder,
  senderBalancer,
  twinMaker,
  withHyphenatedLink,
  withMobileNumber,
} from "./variations.ts";

export interface Tools extends Prepared {
  /** Prefixes of the signals to leave out. */
  without: readonly string[];
  random: Random;
}

/** The second stage has few weights; more examples than this only slow it down. */
const MOST_EXAMPLES = 70_000;
const PADDED_SHARE = 0.4;
/** Carriers and screenshots lose links, so some scams are also shown without theirs. */
const CUT_LINK_SHARE = 0.25;
const BORROWED_LINK_SHARE = 0.15;
const TWIN_SHARE = 0.3;
const HYPHEN_SHARE = 0.4;
const LINK_ALONE_WEIGHT = 0.15;

function signalsOf(findings: readonly Finding[], { without }: Tools): Signal[] {
  return findings
    .flatMap(({ signals }) => signals)
    .filter(({ name }) => !without.some((prefix) => name.startsWith(prefix)));
}

/** What the second stage learns from: the examples and altered copies, each scored by a first stage that never saw it. */
export function secondStageSamples(
  examples: readonly Example[],
  stages: readonly FirstStage[],
  tools: Tools,
): Sample[] {
  const { random, reader, lookups } = tools;
  const keepsSender = senderBalancer(examples, random);
  const pad = padder(examples, random);
  const twinOf = twinMaker(examples, lookups, random);
  const withBorrowedLink = linkBorrower(examples, lookups, random);
  const buffers = new Buffers();
  return examples.flatMap((given, index) => {
    if (random() * examples.length > MOST_EXAMPLES) return [];
    const example = given.email || keepsSender(given) ? given : { ...given, sender: undefined };
    const positive = example.label === "scam";
    const weight = example.weight ?? 1;
    const signalsIn = (seen: Reading): Signal[] => {
      const { wording, findings } = observe(seen, stages[index]!, lookups);
      return signalsOf([wording, ...findings.all], tools);
    };
    const sample = (signals: Signal[]): Sample => ({ signals: blurWording(signals, random), positive, weight });
    const rewritten = (text: string): Sample => sample(signalsIn(read({ ...example, text }, reader, buffers)));

    const reading = read(example, reader, buffers.reuse());
    const whole = signalsIn(reading);
    const rare = signalsOf([{ signals: drawRareSigns(example, random) }], tools);
    const samples = reading.unreadShare < 1 ? [sample([...whole, ...rare])] : [];
    const linkAlone = signalsOf(findWithoutWording(reading, lookups).all, tools);
    if (linkAlone.length > 0) samples.push({ signals: linkAlone, positive, weight: weight * LINK_ALONE_WEIGHT });
    if (reading.unreadShare === 1) return samples;
    if (pad && random() < PADDED_SHARE) samples.push(rewritten(pad(example.text)));
    if (example.email) return samples;
    const cut = positive && random() < CUT_LINK_SHARE ? reading.links[0] : undefined;
    if (cut) samples.push(rewritten(example.text.replace(cut.url, "")));
    // Only where the wording itself gives the scam away, or it would be a genuine text under the wrong label.
    const isTelling = whole.some(({ name, value }) => name === "wording:whole" && value > 0);
    const borrowed = isTelling && random() < BORROWED_LINK_SHARE ? withBorrowedLink(example) : undefined;
    if (borrowed) samples.push(rewritten(borrowed));
    const twin = random() < TWIN_SHARE ? twinOf(example, reading) : undefined;
    if (twin) samples.push({ ...rewritten(twin), positive: !positive });
    const hyphenated = random() < HYPHEN_SHARE ? withHyphenatedLink(example, reading, lookups) : undefined;
    if (hyphenated) samples.push(rewritten(hyphenated));
    const callBack = withMobileNumber(example, reading);
    if (callBack) samples.push({ ...rewritten(callBack), positive: true });
    return samples;
  });
}
