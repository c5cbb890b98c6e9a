// Stored models are keyed by these hashes: changing one changes the model format.

/** FNV's offset basis, 0x811c9dc5, as a signed integer. */
export const HASH_START = -2128831035;

/** One step of 32-bit FNV-1a. */
export function hashStep(hash: number, unit: number): number {
  return Math.imul(hash ^ unit, 0x01000193);
}

/** Spreads a hash so that its low bits can index a table. */
export function spread(hash: number): number {
  const bits = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (bits ^ (bits >>> 13)) >>> 0;
}

export function hashPair(first: number, second: number): number {
  return (Math.imul(first ^ (first >>> 15), 0x9e3779b1) + second) | 0;
}

/** Goes on from `hash` over a text. */
export function hashMore(hash: number, text: string, start: number = 0, end: number = text.length): number {
  for (let at = start; at < end; at++) hash = hashStep(hash, text.charCodeAt(at));
  return hash;
}

/** Unsigned 32-bit hash of a string. */
export function hashText(text: string): number {
  return spread(hashMore(HASH_START, text));
}

/** Ends a run of `hashStep` as a word's hash: 30 bits, which V8 keeps as a small integer, without allocating. */
export function wordHash(state: number): number {
  return spread(state) >>> 2;
}

export function hashWord(word: string): number {
  return wordHash(hashMore(HASH_START, word));
}
