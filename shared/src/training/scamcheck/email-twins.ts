import type { Random } from "../../random.ts";
import { warning } from "../../signal.ts";
import type { Sample } from "./fit-network.ts";

/** Every harmless mail gets a twin, but only this share of scams, since genuine mail links elsewhere too. */
const SCAM_TWIN_SHARE = 0.3;

const isWording = ({ name }: { name: string }): boolean => name.startsWith("wording:");
const has = ({ signals }: Sample, wanted: string): boolean => signals.some(({ name }) => name === wanted);

/**
 * Copies of e-mail samples with the wording of the other class. Fraud copies genuine mail word for word and sends its
 * links elsewhere, while alarming words can do little harm when every link and reply goes to a well-known sender.
 */
function rewordedTwins(samples: readonly Sample[], random: Random): Sample[] {
  const worded = samples.filter(({ signals }) => signals.some(isWording));
  const scams = worded.filter(({ positive }) => positive);
  const others = worded.filter(({ positive }) => !positive);
  return worded.flatMap((sample) => {
    const getsTwin = sample.positive
      ? has(sample, "links:first-away") && random() < SCAM_TWIN_SHARE
      : has(sample, "links:all-at-home-established");
    if (!getsTwin) return [];
    const donors = sample.positive ? others : scams;
    const donor = donors[Math.floor(random() * donors.length)];
    if (!donor) return [];
    return {
      ...sample,
      signals: [...donor.signals.filter(isWording), ...sample.signals.filter((signal) => !isWording(signal))],
    };
  });
}

const RELAYED_SHARE = 0.25;
const FAILED = ["auth:unconfirmed", "auth:nothing-passed", "auth:fail"];

/** Mailing lists and forwarders break the authentication of honest mail, which shows in that it leads only to its sender. */
function relayedTwins(samples: readonly Sample[], random: Random): Sample[] {
  return samples.flatMap((sample) => {
    const isEstablished = has(sample, "links:all-at-home-established");
    const isAtHome = (isEstablished || has(sample, "links:all-at-home")) && has(sample, "links:own");
    if (sample.positive || !isAtHome || random() >= RELAYED_SHARE) return [];
    const failures = [...FAILED, ...(isEstablished ? ["auth:unconfirmed-established"] : [])].map((name) =>
      warning(name),
    );
    return { ...sample, signals: [...sample.signals.filter(({ name }) => !name.startsWith("auth:")), ...failures] };
  });
}

const HYPHEN_SHARE = 0.25;

/** Real firms have a hyphen in their domain far more often than invented ones. */
function hyphenatedTwins(samples: readonly Sample[], random: Random): Sample[] {
  return samples
    .filter((sample) => !sample.positive && has(sample, "from:unfamiliar") && !has(sample, "from:hyphen"))
    .filter(() => random() < HYPHEN_SHARE)
    .map((sample) => {
      const hyphens = ["from:hyphen", ...(has(sample, "link:unfamiliar") ? ["host:hyphen"] : [])];
      return { ...sample, signals: [...sample.signals, ...hyphens.map((name) => warning(name))] };
    });
}

export const emailTwins = (samples: readonly Sample[], random: Random): Sample[] => [
  ...rewordedTwins(samples, random),
  ...relayedTwins(samples, random),
  ...hyphenatedTwins(samples, random),
];
