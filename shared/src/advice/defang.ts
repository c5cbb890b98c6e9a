/** Browsers read the last three as dots too. */
const DOT = "[.。．｡]";
/** A dot before a letter, or before a label such as "163" that another dot follows. A price keeps its own. */
const DOT_IN_NAME = new RegExp(
  `(?<=[^\\s.])${DOT}(?=\\p{Cf}*(?:[\\p{L}\\p{So}]|\\d[\\w-]{0,62}${DOT}[\\p{L}\\d]))`,
  "gu",
);
const NUMERIC_HOST = /\d{1,3}(?:\.\d{1,3}){3}/g;

/** Rewrites anything that a mail or chat app could turn into a link: `https://a.example` → `hxxps[:]//a[.]example`. */
export function defang(text: string): string {
  return text
    .replace(/http(?=s?:\/\/)/gi, "hxxp")
    .replaceAll("://", "[:]//")
    .replace(NUMERIC_HOST, (host) => host.replaceAll(".", "[.]"))
    .replace(DOT_IN_NAME, "[.]");
}
