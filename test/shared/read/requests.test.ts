import { expect, test } from "vitest";
import { quoteClauses } from "../../../shared/src/read/text/clauses.ts";
import { readingOf } from "../../support/shipped.ts";

function reasonsOf(text) {
  const { folded, tokens, requests } = readingOf(text);
  const quoted = (request) => quoteClauses(folded, tokens, request);
  return Object.fromEntries(
    requests.filter(({ pattern }) => pattern.reason).map((one) => [one.pattern.reason, quoted(one)]),
  );
}

test.each([
  ["Hello there. Please send me the code now. Thanks", "asks-for-code", "Please send me the code now"],
  ["To finish, reply with your PIN", "asks-for-code", "To finish, reply with your PIN"],
  ["अपना ओटीपी हमें भेजें", "asks-for-code", "अपना ओटीपी हमें भेजें"],
  ["We never send links. Your account is locked", "threat", "Your account is locked"],
  [
    "Verifique sus datos en las próximas horas, por favor",
    "asks-for-details",
    "Verifique sus datos en las próximas horas",
  ],
  ["Hi Mum, this is my new number. Can you transfer £400?", "new-number-money", "this is my new number"],
  ["I need you to buy five gift cards for a client", "gift-cards", "I need you to buy five gift cards for a client"],
  ["Pay the $20 fee to release your winnings", "pay-to-receive", "Pay the $20 fee to release your winnings"],
  ["Please pay the small fee of R18.60 today. Thanks", "asks-for-payment", "Please pay the small fee of R18.60 today"],
  ["Move your savings to a safe account today", "safe-account", "Move your savings to a safe account today"],
])("%s gives %s with its whole clause", (text, code, quote) => expect(reasonsOf(text)[code]).toBe(quote));

test.each([
  ["Never share this code", "asks-for-code"],
  ["OTP kisi ko mat batao", "asks-for-code"],
  ["We will send a code to your phone", "asks-for-code"],
  ["Teilen Sie diesen Code mit niemandem", "asks-for-code"],
  ["You don't have to pay any fee", "asks-for-payment"],
  ["We pay £10 a task", "asks-for-payment"],
  ["Your funds transfer of $50 has been made", "asks-for-payment"],
  ["Can I send you more information?", "asks-for-details"],
  ["My zip code is 90210", "gives-code"],
  ["Use promo code 2027 at the till", "gives-code"],
  ["Das Gift ist im Keller, du kannst es morgen dort abholen", "reward"],
])("%s does not give %s", (text, code) => expect(reasonsOf(text)).not.toHaveProperty(code));
