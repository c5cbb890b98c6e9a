/** One byte a pixel, row by row. */
export interface Plane {
  values: Uint8ClampedArray;
  width: number;
  height: number;
}

/** The background is found once for each square of this size, from every few pixels around it. */
const CELL = 8;
const STRIDE = 4;
/** Brings a blue link up to the strength of black text. */
const CONTRAST = 1.6;
const INKED = 100;
const SAME_TONE = 24;

export function toGrey({ data, width, height }: ImageData): Plane {
  const values = new Uint8ClampedArray(width * height);
  for (let at = 0; at < values.length; at++) {
    values[at] = 0.3 * data[at * 4]! + 0.59 * data[at * 4 + 1]! + 0.11 * data[at * 4 + 2]!;
  }
  return { values, width, height };
}

function medianAround({ values, width, height }: Plane, left: number, top: number, counts: Uint32Array): number {
  // Wider than a letter's strokes, and narrower than the margin inside a speech bubble.
  const reach = Math.max(CELL, Math.round(width / 60));
  let total = 0;
  counts.fill(0);
  for (let y = Math.max(0, top - reach); y < Math.min(height, top + CELL + reach); y += STRIDE) {
    for (let x = Math.max(0, left - reach); x < Math.min(width, left + CELL + reach); x += STRIDE) {
      counts[values[y * width + x]!]!++;
      total++;
    }
  }
  let median = 0;
  for (let seen = counts[0]!; seen * 2 < total; seen += counts[median]!) median++;
  return median;
}

/**
 * Tesseract wants one threshold for the whole picture, but a chat has white on blue beside black on grey. So ink is
 * measured as each pixel's distance from the background around it.
 */
export function findInk(grey: Plane): Plane {
  const { width, height } = grey;
  const values = new Uint8ClampedArray(width * height);
  const counts = new Uint32Array(256);
  for (let top = 0; top < height; top += CELL) {
    for (let left = 0; left < width; left += CELL) {
      const background = medianAround(grey, left, top, counts);
      for (let y = top; y < Math.min(height, top + CELL); y++) {
        for (let at = y * width + left; at < y * width + Math.min(width, left + CELL); at++) {
          values[at] = Math.abs(grey.values[at]! - background) * CONTRAST;
        }
      }
    }
  }
  return { values, width, height };
}

/** At a bubble's corners the screen outweighs the bubble, which then passes for ink. No letter is as tall as one. */
export function eraseCorners(ink: Plane, { values, width, height }: Plane): void {
  const shortest = width / 8;
  const widestEdge = width / 60;
  for (let x = 0; x < width; x++) {
    let above = { tone: 0, bottom: -Infinity };
    for (let top = 0, bottom = 0; top < height; top = bottom) {
      const tone = values[top * width + x]!;
      while (bottom < height && Math.abs(values[bottom * width + x]! - tone) <= SAME_TONE) bottom++;
      if (bottom - top < shortest) continue;
      // The soft edge between two backgrounds goes too.
      const crossesEdge = top - above.bottom < widestEdge && Math.abs(tone - above.tone) > SAME_TONE;
      for (let y = crossesEdge ? above.bottom : top; y < bottom; y++) ink.values[y * width + x] = 0;
      above = { tone, bottom };
    }
  }
}

/** The level strokes of a row that have nothing hanging from them, as spans of the plane's values. */
function bareStrokes({ values, width }: Plane, y: number, thickness: number): { start: number; end: number }[] {
  const isInked = (at: number): boolean => (values[at] ?? 0) > INKED;
  const strokes = [];
  for (let start = y * width; start < (y + 1) * width; start++) {
    let end = start;
    let hanging = 0;
    for (; end < (y + 1) * width && isInked(end); end++) if (isInked(end + thickness * width)) hanging++;
    // A short stroke with ink above it is the tail of a letter.
    const isTail = end - start <= thickness * 2 && isInked(((start + end) >> 1) - thickness * width);
    if (!isTail && hanging < (end - start) / 20) strokes.push({ start: start - 1, end: end + 1 });
    start = end;
  }
  return strokes;
}

/**
 * Rubs out the line under a link, which turns its q into g and its t into i. The bar along the top of a Hindi word is
 * as long, but has letters hanging from it.
 */
export function eraseUnderlines(ink: Plane): void {
  const { values, width, height } = ink;
  const thickness = Math.ceil(width / 200);
  for (let y = 0; y < height; y++) {
    const strokes = bareStrokes(ink, y, thickness);
    // The line breaks around the tail of each p and y, so one long piece vouches for the short ones.
    if (!strokes.some(({ start, end }) => end - start >= width / 20)) continue;
    for (const { start, end } of strokes) {
      for (let row = -1; row < thickness; row++) values.fill(0, Math.max(0, start + row * width), end + row * width);
    }
  }
}
