// Just enough of the cascade to know a property's value for certain. Mail programs differ, so any conflict is a doubt.

/** The value of a property that could have several. */
const DOUBT = "?";

/** Values by property. Those marked `!important` stand under the property's name with a `!` before it. */
type Declarations = Map<string, string>;

const SHORTHANDS: Record<string, string> = {
  font: "font-size",
  "background-color": "background",
  "-webkit-text-fill-color": "color",
};
/** Comments, strings and addresses, in which no mark means anything. */
const OPAQUE = /\/\*[^]*?(?:\*\/|$)|"[^"\n]*"?|'[^'\n]*'?|url\([^)]*\)?/g;
const PLAIN_SELECTOR = /^([a-z][a-z\d]*)?([.#][\w-]+)?$/;
const LONGEST_SELECTOR = 500;
/** The properties that decide whether text is seen. */
const MATTERS =
  /^(?:display|visibility|opacity|font-size|color|background(?:-image|-clip)?|overflow|(?:m..-)?(?:height|width)|padding|position|text-shadow|filter|direction|unicode-bidi|all|animation)$/;

const withoutOpaque = (css: string): string =>
  css
    .toLowerCase()
    .replace(/\\[^\w]/g, "\\_")
    .replace(OPAQUE, (found) => (found.startsWith("/*") ? " " : "_"));

function readDeclarations(style: string): Declarations {
  const declarations: Declarations = new Map();
  // A semicolon inside brackets ends nothing.
  for (const declaration of style.replace(/[([{][^)\]}]*/g, (inside) => inside.replaceAll(";", "")).split(";")) {
    const [, written, rest] = /^\s*([\w\\ -]{1,40}):([^]*)/.exec(declaration) ?? [];
    if (!written) continue;
    const [value, priority] = rest!.split("!").map((piece) => piece.trim());
    // An escaped name could be any property.
    const name = written.includes("\\") ? "all" : written.trim().replace(/^(padding|animation)-.*/, "$1");
    const property = Object.hasOwn(SHORTHANDS, name) ? SHORTHANDS[name]! : name;
    if (!MATTERS.test(property)) continue;
    const isValid = priority === undefined || priority === "important";
    declarations.set(priority === "important" ? `!${property}` : property, isValid ? value! : DOUBT);
  }
  return declarations;
}

const merge = (first: string | undefined, second: string | undefined): string | undefined =>
  first === undefined || second === undefined || first === second ? (first ?? second) : DOUBT;

/** A class, id or tag that every element matched by a selector has; else `*`. */
function keyOf(selector: string): string {
  if (selector.length > LONGEST_SELECTOR || /[\\(]/.test(selector)) return "*";
  const subject = selector
    .replace(/\[[^\]]*\]/g, "")
    .split(/[\s>+~]/)
    .at(-1)!;
  const named = /\[class[~]?=([\w-]+)\]$/.exec(selector)?.[1];
  return (
    /[.#][\w-]+(?=$|[.#:])/.exec(subject)?.[0] ?? (named && `.${named}`) ?? /^\w+(?=$|[.#:])/.exec(subject)?.[0] ?? "*"
  );
}

export class StyleSheet {
  /** By class, id or tag. */
  private readonly rules = new Map<string, Declarations>();
  /** Names as the sheets write them, since a class in another letter case may match nothing. */
  private readonly written = new Set<string>();
  /** By the `style` attribute, which a newsletter repeats on hundreds of elements. */
  private readonly inlineStyles = new Map<string, Declarations>();

  /** `applies` is false for a sheet that only some mail programs or screens use. */
  add(css: string, applies: boolean): void {
    for (const [name] of css.matchAll(/[.#][\w-]+/g)) this.written.add(name);
    const open: string[] = [];
    let isSound = applies;
    for (const [, text, mark] of withoutOpaque(css.replace(/<!--|-->/g, " ")).matchAll(/([^{}]*)([{}]|$)/g)) {
      const selectors = mark === "{" ? open.at(-1) : open.pop();
      if (selectors !== undefined) this.addRule(selectors, text!, isSound && open.length === 0);
      // After a stray brace or semicolon, mail programs drop different rules.
      else if (mark === "}" || text!.includes(";")) isSound = false;
      if (mark === "{") open.push(text!.slice(text!.lastIndexOf(";") + 1));
    }
  }

  private addRule(list: string, style: string, applies: boolean): void {
    const declarations = readDeclarations(style);
    if (declarations.size === 0 || list.trim().startsWith("@")) return;
    const selectors = list.split(",").map((selector) => selector.trim());
    // One selector that a mail program does not know voids the whole rule.
    const isCertain = applies && selectors.every((selector) => selector !== "" && PLAIN_SELECTOR.test(selector));
    for (const selector of selectors) {
      const key = isCertain ? selector : keyOf(selector);
      const known = this.rules.get(key) ?? new Map<string, string>();
      this.rules.set(key, known);
      for (const [property, value] of declarations) {
        // A rule that may hide something shows nothing.
        if (isCertain || value !== "none") known.set(property, merge(known.get(property), isCertain ? value : DOUBT)!);
      }
    }
  }

  private fromRules(tag: string, attributes: Record<string, string>): Declarations {
    const names = (attributes.class?.split(/[ \t\n\f\r]+/) ?? []).map((name) => `.${name}`);
    if (attributes.id) names.push(`#${attributes.id}`);
    const sheet: Declarations = new Map();
    for (const name of names.length > 0 ? ["", ...new Set(names)] : [""]) {
      const lower = name.toLowerCase();
      for (const key of [lower || "*", tag + lower]) {
        for (const [property, value] of this.rules.get(key) ?? []) {
          sheet.set(property, merge(sheet.get(property), !name || this.written.has(name) ? value : DOUBT)!);
        }
      }
    }
    return sheet;
  }

  /** The values of an element's properties. */
  styleOf(tag: string, attributes: Record<string, string>): Declarations {
    const { style = "" } = attributes;
    let inline = this.inlineStyles.get(style);
    if (!inline) this.inlineStyles.set(style, (inline = readDeclarations(withoutOpaque(style))));
    const values: Declarations = this.rules.size > 0 ? this.fromRules(tag, attributes) : new Map();
    inline.forEach((value, property) => values.set(property, value));
    values.forEach((value, property) => property[0] === "!" && values.set(property.slice(1), value));
    return values;
  }
}

/** The words that a sheet writes into the page with `content`. */
export function generatedText(css: string): string {
  const strings = css.matchAll(/(?<![\w-])content\s*:\s*(?:"([^"]*)"|'([^']*)')/gi);
  return Array.from(strings, ([, double, single]) => double ?? single!)
    .map((text) =>
      text.replace(/\\([\da-f]{1,6}) ?/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16))),
    )
    .filter((text) => /[\p{L}\d]/u.test(text))
    .join(" ");
}
