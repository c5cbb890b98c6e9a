/** One input of the second stage. */
export interface Signal {
  /** Stored in models, which ignore names they were not trained with. */
  name: string;
  /** The same for one name, for as long as the program runs. */
  number: number;
  /** Which way it may move the score: 1 toward fraud, -1 away, 0 either. Training decides how far. */
  direction: 1 | 0 | -1;
  value: number;
}

const numbers = new Map<string, number>();

export function signalNumber(name: string): number {
  let number = numbers.get(name);
  if (number === undefined) numbers.set(name, (number = numbers.size));
  return number;
}

export function signalOf(name: string, direction: Signal["direction"], value: number = 1): Signal {
  return { name, number: signalNumber(name), direction, value };
}

export function withValue({ name, number, direction }: Signal, value: number): Signal {
  return { name, number, direction, value };
}

export const warning = (name: string, value?: number): Signal => signalOf(name, 1, value);
export const assurance = (name: string, value?: number): Signal => signalOf(name, -1, value);
export const context = (name: string, value?: number): Signal => signalOf(name, 0, value);
