import type { Example } from "../message.ts";

export interface QuoteOptions {
  /** Quote only messages of these sources. Default: all. */
  quoteSources?: readonly string[];
}

const LONGEST_QUOTE = 300;

export function mayQuote({ source }: Example, { quoteSources }: QuoteOptions): boolean {
  return quoteSources?.includes(source) ?? true;
}

export function shortened(text: string, most: number = LONGEST_QUOTE): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
