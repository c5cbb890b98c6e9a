import { parse } from "tldts";

/** Where a link really leads. */
export interface Address {
  /** Lower case; letters outside ASCII appear in their `xn--` form. */
  host: string;
  /** The part of the host that someone registered, such as `example.co.uk`. */
  domain: string;
  /** The domain's ending, such as `co.uk`; empty for a numeric host. */
  suffix: string;
  /** Path, query and fragment. */
  path: string;
  /** Whether something stands before an `@` that hides the host. */
  hasUserInfo: boolean;
}

export const HAS_SCHEME = /^https?:\/\//i;
/** Most addresses need none of what `URL` does, which is most of the cost of reading one. */
const PLAIN_ADDRESS = /^(?:https?:\/\/)?((?:[a-z\d]+[.-])+[a-z]{2,})(\/[\w/?=&-]*)?$/i;
const RESERVED_DOMAIN = /(?:^|\.)([^.]+\.example\.(?:com|net|org))$/;
const AS_HOST = { extractHostname: false };

function toAddress(host: string, path: string, hasUserInfo: boolean): Address {
  const { domain, publicSuffix } = parse(host, AS_HOST);
  const reserved = domain?.startsWith("example.") ? RESERVED_DOMAIN.exec(host)?.[1] : undefined;
  return { host, domain: reserved ?? domain ?? host, suffix: publicSuffix ?? "", path, hasUserInfo };
}

/** Reads a web address, with or without its scheme. Returns nothing for what is not one. */
export function parseAddress(written: string): Address | undefined {
  const plain = PLAIN_ADDRESS.exec(written);
  if (plain) return toAddress(plain[1]!.toLowerCase(), plain[2] ?? "/", false);
  const web = written.replace(/^whatsapp:\/\//i, "chat.whatsapp.com/").replace(/^tg:\/\//i, "t.me/");
  // Catching what `new URL` throws costs ten times as much.
  const url = URL.parse(HAS_SCHEME.test(web) ? web : `http://${web}`);
  if (!url) return undefined;
  return toAddress(url.hostname.replace(/\.$/, ""), url.pathname + url.search + url.hash, url.username !== "");
}

/** Whether names can be registered under an ending such as "com". */
export function isRealEnding(ending: string): boolean {
  return parse(`a.${ending}`, AS_HOST).isIcann === true;
}

/** The host without its ending and without `www.`. */
export function hostLabels({ host, suffix }: Address): string {
  return host.slice(host.startsWith("www.") ? 4 : 0, -suffix.length - 1);
}

/** The registered name, without its ending. */
export function domainName({ domain }: Address): string {
  const dot = domain.indexOf(".");
  return dot < 0 ? domain : domain.slice(0, dot);
}

/** A few letters under a country's ending, with a path, as in "ab.cd/x7Kq". */
export function isTerse(address: Address): boolean {
  return address.suffix.length === 2 && domainName(address).length <= 5 && address.path.length > 1;
}

/** Links to one host lead to one place, unless one of them passes the reader on to somewhere else. */
export function placeOf({ host, path, hasUserInfo }: Address): string {
  return `${host} ${hasUserInfo} ${/(?:=|\/)https?(?::|%3a)|^\/(?:url|amp)\b/i.test(path)}`;
}
