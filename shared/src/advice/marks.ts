export interface Piece {
  text: string;
  marked: boolean;
}

/** Cuts a text into pieces, marking where each quote first stands. Quotes that touch or overlap become one mark. */
export function markQuotes(text: string, quotes: readonly string[]): Piece[] {
  const spans = quotes
    .map((quote) => ({ start: findQuote(text, quote), length: quote.length }))
    .filter(({ start, length }) => start >= 0 && length > 0)
    .sort((a, b) => a.start - b.start);
  const pieces: Piece[] = [];
  let done = 0;
  for (const { start, length } of spans) {
    if (start > done) pieces.push({ text: text.slice(done, start), marked: false });
    const fresh = text.slice(Math.max(start, done), start + length);
    const last = pieces.at(-1);
    if (last?.marked) last.text += fresh;
    else pieces.push({ text: fresh, marked: true });
    done = Math.max(done, start + length);
  }
  if (done < text.length) pieces.push({ text: text.slice(done), marked: false });
  return pieces;
}

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;

/** Prefers a place where the quote stands alone, so that "now" is not marked inside "know". */
function findQuote(text: string, quote: string): number {
  if (quote === "") return -1;
  const first = text.indexOf(quote);
  for (let at = first; at >= 0; at = text.indexOf(quote, at + 1)) {
    if (!WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + quote.length))) return at;
  }
  return first;
}
