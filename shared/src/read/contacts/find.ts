// A scam needs a way back to its sender. This finds them all, as one list.
import type { ContactKind } from "../../result.ts";
import { Concept } from "../lexicon/concepts.ts";
import type { Language } from "../lexicon/lexicon.ts";
import { isRealEnding, type Address } from "../links/address.ts";
import { quote, type Folded } from "../text/fold.ts";
import type { Span } from "../text/span.ts";
import { Type, type Tokens } from "../text/tokens.ts";
import { digitsOf, likelyCountries, readPhone, type Phone } from "./phones.ts";

/** A link with the way it is written. */
export interface WrittenLink extends Address {
  url: string;
  /** The words that an e-mail shows in its place. */
  text?: string;
}

/** The span is empty for what stands behind an e-mail's button. */
export interface Contact extends Span {
  kind: ContactKind;
  /** As written. */
  text: string;
  /** The same for any way of writing it: a host and path, digits, or an address in lower case. */
  key: string;
  link?: WrittenLink;
  phone?: Phone;
}

export function linkContact(link: WrittenLink & Partial<Span>): Contact {
  const { url, host, path, start = 0, end = 0 } = link;
  return { kind: "link", text: url, key: host + path, start, end, link };
}

/** The names after and before a sign. */
const AT_SIGN = /@(?=([a-z\d_][\w-]{0,63}(?:\.[\w-]{1,63}){0,8}))(?<=([\w.+-]{0,64})@)/iy;
/** A provider's name in a payment id is one run of letters. With a hyphen, it is a machine's. */
const PAYMENT_PROVIDER = /^[a-z]+(?![\w-])/i;
const IBAN = /[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b/y;
const WALLET = /^(?:bc1[a-z\d]{25,60}|[13T][a-km-zA-HJ-NP-Z1-9]{25,34}|0x[\da-fA-F]{40})$/;
const CHAT_ID = /[ :=]{0,3}(?:id|아이디)?[ ]?[:=]? ?([a-z][\w.-]{3,31})(?![\w@/])/iy;
/** In words: how far after "account number" or "call" the number may stand. */
const PAYEE_REACH = 5;
const CALL_REACH = 2;
/** In tokens. */
const CHAT_ID_REACH = 7;

class Finder {
  readonly contacts: Contact[] = [];
  private readonly folded: Folded;
  private readonly tokens: Tokens;
  private readonly language: Language;
  private countries: string[] | undefined;

  constructor(folded: Folded, tokens: Tokens, language: Language) {
    this.folded = folded;
    this.tokens = tokens;
    this.language = language;
  }

  /** Adds the contact that starts at a token, if one does, and returns where it ends. */
  readAt(index: number): number {
    const { tokens } = this;
    const type = tokens.type[index];
    if (type === Type.phone || type === Type.number) return this.readNumber(index);
    if (type === Type.mixed) return this.readAccount(index);
    if (tokens.concept[index] === Concept.chat) return this.readChatId(index);
    return tokens.markAt(index) === "@" && tokens.typeAt(index + 1) !== Type.link ? this.readAtSign(index) : 0;
  }

  private add(kind: ContactKind, span: Span, key: string, phone?: Phone): number {
    this.contacts.push({ kind, text: quote(this.folded, span), key, start: span.start, end: span.end, phone });
    return span.end;
  }

  private follows(index: number, concept: Concept, reach: number): boolean {
    const { tokens } = this;
    for (let at = index - 1, distance = 0; at >= 0; at--) {
      distance += tokens.widthOf(at);
      if (distance > reach) break;
      const before = tokens.concept[at];
      if (before === concept || before === Concept.call) return before === concept;
    }
    return false;
  }

  private readNumber(index: number): number {
    const { tokens } = this;
    const span = tokens.spanOf(index);
    if (tokens.concept[index] === Concept.amount || span.end - span.start < 3) return 0;
    const written = this.folded.text.slice(span.start, span.end);
    const isAccount = this.follows(index, Concept.bankDetails, PAYEE_REACH) && /^\d[\d -]{5,}$/.test(written);
    if (
      isAccount ||
      (this.contacts.length > 0 && this.follows(index, Concept.payee, CALL_REACH + 1) && /^\d{6,}$/.test(written))
    ) {
      tokens.concept[index] = Concept.payee;
      return this.add("payment", span, digitsOf(written));
    }
    if (tokens.type[index] === Type.number) {
      const isShort = this.follows(index, Concept.call, CALL_REACH) && /^\d{3,9}$/.test(written);
      return isShort ? this.add("phone", span, written, { line: "short", isForeign: false }) : 0;
    }
    const phone = readPhone(written, (this.countries ??= this.likelyCountries()));
    if (phone.line === "freephone") tokens.setText(index, "<freephone>");
    return this.add("phone", span, (written.startsWith("+") ? "+" : "") + digitsOf(written), phone);
  }

  private likelyCountries(): string[] {
    const { folded, tokens, language } = this;
    const amounts: string[] = [];
    for (let at = 0; at < tokens.count; at++)
      if (tokens.concept[at] === Concept.amount)
        amounts.push(folded.text.slice(tokens.start[at], tokens.end[at]).toLowerCase());
    if (amounts.length === 0) return language.countries;
    return likelyCountries(language, (currency) => amounts.some((amount) => amount.startsWith(currency)));
  }

  private readAccount(index: number): number {
    const { start, end } = this.tokens.spanOf(index);
    const { text } = this.folded;
    // An account is one long run, or an IBAN in groups of four.
    if (end - start < 15 && (end - start !== 4 || text[end] !== " ")) return 0;
    IBAN.lastIndex = start;
    const written = IBAN.exec(text)?.[0] ?? text.slice(start, end);
    const key = written.replaceAll(" ", "");
    const isIban = IBAN.lastIndex > 0 && digitsOf(key).length >= 12 && (key !== written || key.length <= 27);
    if (!isIban && !WALLET.test(key)) return 0;
    this.tokens.concept[index] = Concept.payee;
    return this.add("payment", { start, end: start + written.length }, key);
  }

  /** "LINE ID: pine_22". A plain word after the app's name is just the rest of the sentence. */
  private readChatId(index: number): number {
    const { tokens } = this;
    const { text } = this.folded;
    let next = index + 1;
    while (tokens.typeAt(next) === Type.syllable) if (++next - index > CHAT_ID_REACH) return 0;
    if (next === tokens.count || tokens.type[next] === Type.link) return 0;
    CHAT_ID.lastIndex = tokens.start[next]!;
    const id = CHAT_ID.exec(text)?.[1]!.replace(/[.-]+$/, "");
    if (!id || !/[\d_]/.test(id)) return 0;
    const start = text.indexOf(id, tokens.start[next]);
    tokens.concept[tokens.indexFrom(start)] = Concept.handle;
    return this.add("handle", { start, end: start + id.length }, id.toLowerCase());
  }

  /** An e-mail address has a dot after the sign, a payment id such as `name@bank` has none, and a handle has no name. */
  private readAtSign(index: number): number {
    const sign = this.tokens.start[index]!;
    AT_SIGN.lastIndex = sign;
    const [, host, name] = AT_SIGN.exec(this.folded.text) ?? [];
    if (host === undefined || name === undefined || !/[a-z]{2}/i.test(host)) return 0;
    const kind = name === "" ? "handle" : /\.[a-z]{2}/i.test(host) ? "email" : "payment";
    if (kind === "handle" && isRealEnding(/\.([a-z]+)$/i.exec(host)?.[1]!.toLowerCase() ?? "-")) return 0;
    if (kind !== "email" && (host.length < 3 || /^\d|\.\d/.test(host))) return 0;
    if (kind === "payment" && !PAYMENT_PROVIDER.test(host)) return 0;
    const span = { start: sign - name.length, end: sign + 1 + host.length };
    // A number before the sign is part of the address, but the host of another address is not.
    const last = this.contacts.at(-1);
    if (last && last.end > span.start) {
      if (last.key.includes("@")) return 0;
      this.contacts.pop();
    }
    if (kind === "handle") this.tokens.concept[index] = Concept.handle;
    return this.add(kind, span, `${name}@${host}`.toLowerCase());
  }
}

/** The contacts of a text other than its links, in order. Their tokens get the concept `payee` or `handle`. */
export function findContacts(folded: Folded, tokens: Tokens, language: Language): Contact[] {
  const finder = new Finder(folded, tokens, language);
  for (let at = 0, done = 0; at < tokens.count; at++) {
    if (tokens.type[at] === Type.word && tokens.concept[at] !== Concept.chat) continue;
    if (tokens.start[at]! >= done || tokens.markAt(at) === "@") done = Math.max(done, finder.readAt(at));
  }
  return finder.contacts;
}
