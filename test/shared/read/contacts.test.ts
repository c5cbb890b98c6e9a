import { expect, test } from "vitest";
import { readPhone } from "../../../shared/src/read/contacts/phones.ts";
import { readingOf } from "../../support/shipped.ts";

test.each([
  ["Call 07700 900123 or +44 20 7946 0958.", ["phone 07700900123", "phone +442079460958"]],
  ["ring ２０２-５５５-０１４３ now", ["phone 2025550143"]],
  ["ring 0808/157/0123 or call 61016", ["phone 08081570123", "phone 61016"]],
  ["appelez le 06.39.98.12.34", ["phone 0639981234"]],
  ["Code 48291377 on 12-03-2026 or 12/03/2026 for $1,204.50, ref 3201204874071", []],
  ["Saldo Rp 12.500.000, sisa 1.500.000.000", []],
  ["write to Sam.Lee@Example.com.", ["email sam.lee@example.com"]],
  ["write to help@example.com,sam@example.org", ["email help@example.com", "email sam@example.org"]],
  ["ask @harbour_help, meet me @5pm", ["handle @harbour_help"]],
  ["add me on Telegram: pine_22 today", ["handle pine_22"]],
  ["Your code is 4471 @example.com #4471", []],
  ["report it @example.com/help", ["link example.com/help"]],
  ["WhatsApp me later", []],
  ["signed in as root@build-box today", []],
  ["pay 9876543210@okbank now", ["payment 9876543210@okbank"]],
  ["IBAN GB82 WEST 1234 5698 7654 32 please", ["payment GB82WEST12345698765432"]],
  ["sort code 04-00-75 account 40918823", ["payment 040075", "payment 40918823"]],
  [`send to 0x${"a1".repeat(20)}`, [`payment 0x${"a1".repeat(20)}`]],
  ["see a.example.com/x and https://A.example.com/x", ["link a.example.com/x"]],
])("the contacts of %s", (text, contacts) => {
  expect(readingOf(text).contacts.map(({ kind, key }) => `${kind} ${key}`)).toEqual(contacts);
});

test.each([
  ["+1 312 555 0143", ["US"], { line: "ordinary", isForeign: false }],
  ["1-888-555-0142", ["US"], { line: "freephone" }],
  ["1300 555 013", ["AU"], { line: "freephone" }],
  ["0300 1234567", ["PK"], { line: "mobile" }],
  ["0300 123 4567", ["GB"], { line: "ordinary" }],
  ["9876543210", ["US", "IN"], { line: "mobile", country: "IN" }],
  ["+234 803 123 4567", ["GB"], { line: "mobile", isForeign: true }],
  ["0000 111 222", ["GB", "ZZ"], { line: "invalid" }],
])("%s in %s is %o", (written, countries, phone) => expect(readPhone(written, countries)).toMatchObject(phone));

test("the currency tells whose number it is", () => {
  expect(readingOf("Rs 500 is due, call 9175550143").contacts[0].phone.country).toBe("IN");
  expect(readingOf("$500 is due, call 9175550143").contacts[0].phone.country).toBe("US");
});
