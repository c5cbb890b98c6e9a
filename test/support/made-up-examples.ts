import { seededRandom } from "../../shared/src/random.ts";

const SCAM_WORDS =
  "claim prize winner urgent verify suspended reward cash bonus locked penalty refund voucher jackpot".split(" ");
const GENUINE_WORDS =
  "dinner garden lunch football grandma homework picnic kitchen holiday library cinema puppy coffee soup".split(" ");
const SHARED_WORDS =
  "today please now thanks here then soon about after before just really still maybe again very some more".split(" ");

/** Distinct messages whose class shows in their words. `noise` is the share that get the wrong label. */
export function madeUpExamples(count, { seed = 1, noise = 0 } = {}) {
  const random = seededRandom(seed);
  const pick = (words) => words[Math.floor(random() * words.length)];
  return Array.from({ length: count }, (_, index) => {
    const isScam = index % 3 === 0;
    const own = isScam ? SCAM_WORDS : GENUINE_WORDS;
    const text = Array.from({ length: 12 }, (_word, at) => pick(at % 2 ? own : SHARED_WORDS)).join(" ");
    const label = isScam === random() >= noise ? "scam" : "genuine";
    return { text, label, source: index % 2 ? "odd" : "even", kind: label === "scam" ? "prize" : "personal" };
  });
}

export function asEmail(example) {
  const subject = example.text.split(" ").slice(0, 3).join(" ");
  const email = { subject, body: example.text, sent: { hour: 9, minute: 30 } };
  return { ...example, text: `${subject}\n${example.text}`, email };
}
