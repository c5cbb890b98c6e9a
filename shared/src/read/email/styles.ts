// Whether a reader can see a piece of text. When in doubt, it counts as seen.
import type { StyleSheet } from "./css.ts";

type Colour = readonly [red: number, green: number, blue: number];

/** What an element passes on to those inside it. */
export interface Look {
  /** Nothing inside can undo this. */
  removed: boolean;
  invisible: boolean;
  tiny: boolean;
  /** Whether the letters are laid out from right to left. */
  reversed: boolean;
  /** Each is absent when it is not known. */
  colour?: Colour | "transparent";
  background?: Colour;
}

const NAMED: Record<string, string> = { white: "#ffffff", black: "#000000" };
export const PAGE_LOOK: Look = {
  removed: false,
  invisible: false,
  tiny: false,
  reversed: false,
  colour: [0, 0, 0],
  background: [255, 255, 255],
};
/** Colours that differ by no more than this in any channel look the same. */
const FAINTEST = 8;
const ZERO = /^0(?:\.0+)?(?:px|pt|em|rem|%)?$/;
const TAKES_BGCOLOR = /^(?:body|table|thead|tbody|tfoot|tr|td|th|marquee)$/;
/** These start afresh from the mail program's own font size and colour. */
const RESETS_FONT = /^(?:table|button|input|select|textarea|svg)$/;
/** These can set text off from any background. */
const PAINTING = ["background-image", "background-clip", "text-shadow", "filter", "position"];

export function isSeen({ removed, invisible, tiny, colour, background }: Look): boolean {
  if (removed || invisible || tiny) return false;
  if (!colour || !background) return true;
  return colour !== "transparent" && colour.some((channel, at) => Math.abs(channel - background[at]!) > FAINTEST);
}

function readColour(written: string): Look["colour"] {
  const colour = written.trim().toLowerCase();
  if (colour === "transparent" || /^rgba\((?: ?\d+ ?,){3} ?0\)$/.test(colour)) return "transparent";
  const hex = /^#[\da-f]{3}$/.test(colour) ? colour.replace(/\w/g, "$&$&") : String(NAMED[colour] ?? colour);
  const inHex = /^#([\da-f]{2})([\da-f]{2})([\da-f]{2})$/.exec(hex);
  const channels = inHex ?? /^rgb\( ?(\d+) ?, ?(\d+) ?, ?(\d+) ?\)$/.exec(colour);
  const channel = (at: number): number => Number.parseInt(channels![at]!, inHex ? 16 : 10);
  return channels ? [channel(1), channel(2), channel(3)] : undefined;
}

function isTiny(size: string | undefined, inherited: boolean): boolean {
  if (size === undefined || size === "inherit") return inherited;
  return ZERO.test(size) || /^0\/0 \w/.test(size) || (/^[\d.]+p[xt]$/.test(size) && Number.parseFloat(size) <= 2);
}

export function lookOf(tag: string, attributes: Record<string, string>, parent: Look, sheet: StyleSheet): Look {
  if (parent.removed) return parent;
  const values = sheet.styleOf(tag, attributes);
  const style = (property: string): string | undefined => values.get(property);
  if (style("all") ?? style("animation"))
    return { ...PAGE_LOOK, reversed: parent.reversed, colour: undefined, background: undefined };
  const display = style("display") ?? ("hidden" in attributes || tag === "template" ? "none" : undefined);
  // A size means nothing to an inline element or a table cell.
  const isBox = display === undefined ? tag === "div" || tag === "p" : /^(?:inline-)?block$/.test(display);
  const isClipped =
    isBox &&
    style("overflow") === "hidden" &&
    ZERO.test(style("padding") ?? "0") &&
    ["height", "width"].some(
      (side) => ZERO.test(style(`max-${side}`) ?? style(side) ?? "") && style(`min-${side}`) === undefined,
    );
  const visibility = style("visibility");
  const resets = RESETS_FONT.test(tag);
  const colour = style("color") ?? (tag === "font" ? attributes.color : attributes.text && "");
  const painted = style("background") ?? (TAKES_BGCOLOR.test(tag) ? attributes.bgcolor : undefined);
  const background = painted === undefined ? "transparent" : readColour(painted);
  const isPainted = "background" in attributes || PAINTING.some(style);
  const direction = style("direction") ?? attributes.dir?.toLowerCase();
  return {
    removed: display === "none" || isClipped || /^0(?:\.0\d*)?$/.test(style("opacity") ?? ""),
    invisible: visibility === undefined ? parent.invisible : visibility === "hidden" || visibility === "collapse",
    tiny: isTiny(style("font-size"), parent.tiny && !resets && !("size" in attributes)),
    reversed: parent.reversed || (direction === "rtl" && (tag === "bdo" || style("unicode-bidi") === "bidi-override")),
    colour: colour === undefined ? (resets || tag === "a" ? undefined : parent.colour) : readColour(colour),
    background: isPainted ? undefined : background === "transparent" ? parent.background : background,
  };
}
