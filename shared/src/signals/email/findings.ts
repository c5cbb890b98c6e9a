import type { EmailDetails } from "../../message.ts";
import type { Lexicon } from "../../read/lexicon/lexicon.ts";
import type { Knowledge } from "../../read/links/knowledge.ts";
import type { Reading } from "../../read/reading.ts";
import { context, warning, type Signal } from "../../signal.ts";
import type { Finding } from "../common/finding.ts";
import { judgeLinks, linkFinding, type LinkFinding } from "../common/links.ts";
import { linksToJudge, mailLinkFindings, targetsOf } from "./links.ts";
import { looksRandom, readSender, senderFindings, speaksForItself } from "./sender.ts";

/** A marketing preview line is hidden too, but it is short. */
const LONGEST_PREVIEW = 250;
const FEWEST_WORDS = 12;

function attachmentFinding({ attachments = [] }: EmailDetails, { expressions }: Lexicon): Finding {
  const risky = attachments.find((name) => expressions.riskyFile.test(name));
  if (risky) return { signals: [warning("attachment:risky")], evidence: { code: "risky-attachment", quote: risky } };
  return {
    signals: attachments.some((name) => /\.(?:pdf|docx?|zip)$/i.test(name)) ? [context("attachment:document")] : [],
  };
}

function hiddenFinding({ hiddenCharacters = 0, body }: EmailDetails): Finding {
  if (hiddenCharacters <= Math.max(LONGEST_PREVIEW, body.length)) return { signals: [] };
  return { signals: [warning("mail:hidden-text")], evidence: { code: "hidden-text", quote: "" } };
}

/** Marks of mail sent to a list of addresses by someone who knows nothing else about their owners. */
function mailshotSignals({ subject, body }: EmailDetails, hasLink: boolean, { expressions }: Lexicon): Signal[] {
  const signals: Signal[] = [];
  if (/\w@[\w-]+\.\w/.test(subject) || expressions.greetsAddress.test(body))
    signals.push(warning("mail:address-as-name"));
  if (expressions.greetsNobody.test(body)) signals.push(warning("mail:greets-nobody"));
  if (subject.split(/\W+/).some((word) => /[a-z]/.test(word) && looksRandom(word.toLowerCase())))
    signals.push(warning("mail:random-subject"));
  if (hasLink && body.split(/\s+/, FEWEST_WORDS).length < FEWEST_WORDS) signals.push(warning("mail:link-alone"));
  return signals;
}

const OBSTRUCTED: Finding = { signals: [warning("mail:obstructed")], evidence: { code: "unreadable-mail", quote: "" } };

/** A brand named further into an e-mail than this is mentioned, not impersonated. */
const HEADING = 200;

/** What an e-mail shows beside its wording. Nothing here reads To, Received or a mail program's own headers. */
export function emailFindings(
  email: EmailDetails,
  reading: Reading,
  knowledge: Knowledge,
): { link: LinkFinding | undefined; others: Finding[] } {
  const { lexicon } = knowledge;
  const { language, tokens } = reading;
  const sender = readSender(email, reading, knowledge);
  const targets = targetsOf(reading, sender, knowledge);
  const named = reading.brands.filter(({ start }) => start < email.subject.length + HEADING);
  const brands = sender && speaksForItself(sender) ? [] : [...(sender?.claims ?? []), ...named];
  const judged = judgeLinks(linksToJudge(targets, sender, lexicon), { brands, language }, knowledge);
  return {
    link: linkFinding(judged, { brands, tokens }, knowledge),
    others: [
      ...senderFindings(email, sender, reading, knowledge),
      ...mailLinkFindings(email, sender, targets, reading, knowledge),
      attachmentFinding(email, lexicon),
      hiddenFinding(email),
      email.obstructed ? OBSTRUCTED : { signals: [] },
      { signals: mailshotSignals(email, targets.length > 0, lexicon) },
    ],
  };
}
