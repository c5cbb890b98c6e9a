type Values = Readonly<Record<string, string | undefined>>;

/** Text and slot names in turn. */
const split = (wording: string): string[] => wording.split(/\{(\w+)\}/);

/** Cuts a wording at its `{slots}`, and puts what `fill` gives in each. */
export function withSlots<Filling>(wording: string, fill: (slot: string) => Filling): (string | Filling)[] {
  return split(wording).map((part, index) => (index % 2 === 1 ? fill(part) : part));
}

/** Cuts a wording once, to fill it many times. */
export function slotFiller(wording: string): (values: Values) => string {
  const parts = split(wording);
  return (values) => {
    let filled = parts[0]!;
    for (let at = 1; at < parts.length; at += 2) filled += (values[parts[at]!] ?? "") + parts[at + 1]!;
    return filled;
  };
}

export const fillSlots = (wording: string, values: Values): string => slotFiller(wording)(values);
