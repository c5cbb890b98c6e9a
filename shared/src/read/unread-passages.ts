import { mainLanguage, UNREAD, weightOf } from "./language.ts";
import type { Tokens } from "./text/tokens.ts";

/** Fewer readable words than this amid unreadable ones are names or chance. */
const FEWEST_READ_WORDS = 3;

interface Unread {
  /** For each token, 0 if it is set aside. */
  isKept: Int32Array;
  /** Of the words. */
  share: number;
  /** That of the rest. */
  language: number;
}

function hasUnread({ count, language }: Tokens): boolean {
  for (let at = 0; at < count; at++) if (language[at] === UNREAD) return true;
  return false;
}

/**
 * Marks the words of unreadable passages to be set aside, and gives them the language of the rest. Their links and
 * numbers stay, since those work in any language.
 */
export function markUnread(tokens: Tokens): Unread | undefined {
  if (!hasUnread(tokens)) return undefined;
  let all = 0;
  let read = 0;
  for (let at = 0; at < tokens.count; at++) {
    all += weightOf(tokens, at);
    if (tokens.language[at] !== UNREAD) read += weightOf(tokens, at);
  }
  const isReadable = read >= FEWEST_READ_WORDS;
  const language = isReadable ? mainLanguage(tokens) : 0;
  const isKept = tokens.buffers.integers(tokens.count);
  for (let at = 0; at < tokens.count; at++) {
    const isUnread = tokens.language[at] === UNREAD;
    isKept[at] = Number((isReadable && !isUnread) || tokens.isContact(at));
    if (isUnread) tokens.language[at] = language;
  }
  return { isKept, share: isReadable ? 1 - read / all : 1, language };
}
