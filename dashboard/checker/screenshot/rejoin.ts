export const ENDS_IN_LINK = /(?:https?:|www\.|[\w-]\.[a-z]{2,}(?:[/?.-]|$))\S*$/;
const STARTS_LINK = /^(?:https?:|www\.)/i;
const UNFINISHED_HOST = /^(?:https?:\/{0,2}|www\.)(?:www\.)?[\w-]*\.?$/i;
/** Nothing but the rest of a link looks like "ple.com/a", "id=4" or ".top". */
const REST_OF_LINK = /^[\w%~#?&=.-]*(?:[\w-]\/|\?\w|\w[=_&]|[a-z\d]\.[a-z]{2})|^[/?#.][\w-]/;
/** "9Zp" could be a word of its own, such as "5pm". */
const CODE_LIKE = /^[\w-]*(?:[a-z]\d|\d[a-z]|[a-z][A-Z])[\w-]*$/;

/**
 * Whether the screen broke a line inside a link. Apps break after punctuation, or anywhere once a line is full.
 * A doubtful word joins only a link that has reached its path, where a mistake cannot change which site is named.
 */
export function splitsLink(before: string, after: string, isFull: boolean): boolean {
  const tail = before.split(" ").at(-1)!;
  const [head = "", ...more] = after.split(" ");
  if (STARTS_LINK.test(head)) return false;
  if (UNFINISHED_HOST.test(tail)) return true;
  if (!ENDS_IN_LINK.test(tail)) return /\w-$/.test(tail) && ENDS_IN_LINK.test(head);
  if (/[-_=&]$/.test(tail)) return true;
  if (REST_OF_LINK.test(head)) return isFull || /[/?.]$/.test(tail) || /^[/?#.]/.test(head);
  if (!/\.\w+\//.test(tail)) return false;
  if (tail.endsWith("/")) return CODE_LIKE.test(head) || (more.length === 0 && /^[a-z\d-]+$/.test(head));
  return isFull && CODE_LIKE.test(head);
}
