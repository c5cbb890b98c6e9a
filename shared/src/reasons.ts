import { slotFiller } from "./slots.ts";

export const MOST_REASONS = 3;

/** English wording of every reason. `{quote}`, `{brand}` and `{domain}` are filled from the evidence. */
export const REASON_WORDING = {
  "scam-wording": 'The wording "{quote}" is typical of scams.',
  "genuine-wording": 'The wording "{quote}" is typical of genuine messages.',
  "advert-wording": 'The wording "{quote}" is typical of marketing.',
  "message-shape": "Its layout and length resemble known scams.",

  "brand-link-mismatch": "It names {brand}, but the link goes to {domain}, which is not a known {brand} address.",
  "lookalike-link": "The link goes to {domain}, which only imitates {brand}.",
  "misleading-link": "The link is built to look like another address, but goes to {domain}.",
  "unfamiliar-link": "The link goes to {domain}, which is not a well-known site.",
  "odd-link": "The link goes to {domain}, an address that looks like those scammers make up.",
  "risky-link-ending": "The link goes to {domain}. Addresses with that ending are often used for scams.",
  "short-link": "The link uses {domain}, which hides where it really leads.",
  "free-host-link": "The link goes to {domain}, where anyone can put up a page.",
  "numeric-link": "The link goes to a bare number, {domain}, instead of a named site.",
  "chat-link": "The link goes to {domain}, which moves you to a private chat.",
  "download-link": "The link to {domain} downloads an app from outside the app store.",
  "official-link": "The link goes to {domain}, which belongs to {brand}.",
  "government-link": "The link goes to {domain}, an address that only public bodies can have.",
  "known-link": "The link goes to {domain}, a well-known site.",

  "asks-for-code": 'It asks you to hand over a code or password: "{quote}".',
  "asks-for-details": 'It asks you to confirm or enter your details: "{quote}".',
  "asks-for-payment": 'It asks you to pay or send money: "{quote}".',
  "asks-to-call": 'It asks you to call a number that it supplies: "{quote}".',
  "asks-to-chat": 'It asks you to move to a chat app: "{quote}".',
  "asks-to-install": 'It asks you to install something: "{quote}".',
  "asks-to-open": 'It pushes you to open a link: "{quote}".',
  threat: 'It warns of a problem or a penalty to worry you: "{quote}".',
  urgency: 'It rushes you: "{quote}".',
  reward: 'It promises money or a prize: "{quote}".',
  secrecy: 'It asks for secrecy: "{quote}".',
  "new-number": 'It claims to be someone you know on a new number: "{quote}".',
  "new-number-money": 'It says that someone you know has a new number, and asks for money: "{quote}".',
  "reply-to-activate":
    'It tells you how to switch its link on: "{quote}". Replying turns off the protection that your phone gives you against links from strangers.',
  "card-collection":
    'It says that someone will come for your card or money: "{quote}". No bank or police force does that.',
  "gift-cards": 'It asks for gift cards, which cannot be traced or refunded: "{quote}".',
  "changed-bank-details": 'It gives new bank details for a payment: "{quote}".',
  "safe-account": 'It tells you to move your money to a "safe" account: "{quote}". No bank asks for that.',
  "pay-to-receive": 'It asks you to pay first to get something: "{quote}".',
  "qr-code": 'It asks you to scan a QR code, which hides where it leads: "{quote}".',
  "call-to-cancel": 'It reports a payment or a problem, and gives its own number to call about it: "{quote}".',
  "parcel-problem": 'It says that there is a problem with a delivery: "{quote}".',
  "easy-money": 'It offers work or easy earnings: "{quote}".',
  "investment-offer": 'It promotes an investment or a trading tip: "{quote}".',
  "loan-offer": 'It offers a loan: "{quote}".',
  "gambling-offer": 'It promotes gambling: "{quote}".',
  "private-number": "It names {brand}, but the number that it gives, {quote}, is a mobile number.",
  "unlisted-number": "It names {brand}, but {quote} is not a number that we know to be theirs.",
  "private-contact": "It gives {quote} as the way to reach the sender. Anyone can set up such an address.",
  "payment-details": "It gives an account to pay into: {quote}.",
  "gives-code": 'It gives you a code: "{quote}". Give that code to nobody.',
  "warns-not-to-share": 'It tells you to keep your details to yourself: "{quote}".',

  "disguised-letters": 'It uses disguised letters to slip past filters: "{quote}".',
  "hidden-characters": 'It has hidden characters inside words to slip past filters: "{quote}".',
  "odd-sender": 'It speaks for an organisation but comes from an ordinary number or address, "{quote}".',

  "link-text-mismatch": "The link says {quote} but goes to {domain}.",
  "sender-brand-mismatch": "It claims to come from {brand}, but was sent from {domain}.",
  "odd-sender-domain": "It was sent from {domain}, which does not look like an established sender.",
  "free-mail-sender": "It was sent from a free mailbox at {domain}, which anyone can open.",
  "reply-to-mismatch": "A reply would go to {domain}, not to the sender.",
  "link-sender-mismatch": "Its links go to {domain}, which is not the sender's site.",
  "hidden-text": "It holds text that is hidden from you to confuse filters.",
  "unreadable-mail": "It is built in a way that makes it hard for filters to read.",
  "risky-attachment": 'It has an attachment of a kind used to steal passwords or install software: "{quote}".',
  "failed-authentication": "The receiving mail server could not confirm that it came from {domain}.",
  "authenticated-sender": "The receiving mail server confirmed that it came from {domain}.",

  "operator-rule": "A rule set by the operator of this service decided it.",
  "listed-link": "The link goes to {domain}, which is on a block list that the operator of this service uses.",
  "known-message": "It matches a message that the operator of this service has reviewed.",
  "unsupported-language": "It is written in a language that this checker cannot judge.",
  "no-text": "There is no text to judge.",
  "nothing-found": "Nothing in it resembles a known scam.",
} as const;

export type ReasonCode = keyof typeof REASON_WORDING;

/** A finding before it is put into words. */
export interface Evidence {
  code: ReasonCode;
  /** An exact piece of the original message, or "" when the finding has none. */
  quote: string;
  brand?: string;
  domain?: string;
}

export interface Reason extends Evidence {
  message: string;
}

const ENGLISH = new Map(Object.entries(REASON_WORDING).map(([code, wording]) => [code, slotFiller(wording)]));

export function toReason(evidence: Evidence): Reason {
  const { code, quote, brand, domain } = evidence;
  const reason: Reason = { code, message: ENGLISH.get(code)!({ quote, brand, domain }), quote };
  if (brand) reason.brand = brand;
  if (domain) reason.domain = domain;
  return reason;
}
