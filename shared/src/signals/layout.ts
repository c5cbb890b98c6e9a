import { assurance, context, warning, type Finding, type Signal } from "./finding.ts";
import type { Reading } from "./reading.ts";

const LONGEST_NAME = 4;
const POINTS_TO_LINK =
  /\b(?:click|tap|visit|follow)\b[^.!?]{0,25}\b(?:link|here|below)\b|link below|below link|:\/\/|https?:|: ?$/i;

/** Whether it opens with "Name:" or closes with "- Name". */
function isSigned({ tokens }: Reading): boolean {
  const opening = tokens.slice(0, LONGEST_NAME + 2).findIndex(({ text }) => text === ":" || text === "]");
  return opening > 0 || tokens.slice(-LONGEST_NAME).some(({ text }) => text === "-");
}

/** How the message is put together, whatever it says. */
export function layoutFinding(reading: Reading, hasLink: boolean): Finding {
  const { folded, tokens, concepts } = reading;
  const signals: Signal[] = [];
  if (isSigned(reading)) signals.push(context("layout:signed"));
  if (concepts.includes("optOut")) signals.push(context("layout:opt-out"));
  if (concepts.includes("ledger") && concepts.includes("amount")) signals.push(assurance("layout:statement"));
  if (tokens.some(({ text }) => text === "<phone>")) signals.push(context("layout:phone"));
  if (tokens.some(({ text }) => text === "<masked>")) signals.push(assurance("layout:masked-number"));
  // A code with no link to open and no number to call gives a thief no way in.
  if (concepts.includes("digits") && !hasLink && !concepts.includes("phone"))
    signals.push(assurance("layout:code-only"));
  // Carriers and screenshots cut links out, and what is left still points at one.
  if (!hasLink && POINTS_TO_LINK.test(folded.text)) signals.push(warning("layout:lost-link"));
  return { signals };
}
