import { InvalidArgumentError } from "commander";

/** Parsers for numeric options. */
type Parser = (text: string) => number;

function parser(isValid: (value: number) => boolean, wanted: string): Parser {
  return (text) => {
    const value = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text);
    if (text.trim() === "" || !isValid(value)) throw new InvalidArgumentError(`It must be ${wanted}.`);
    return value;
  };
}

export function wholeNumber(least: number, most: number = 2 ** 31 - 1): Parser {
  const isValid = (value: number): boolean => Number.isInteger(value) && value >= least && value <= most;
  return parser(isValid, `a whole number from ${least} to ${most}`);
}

export const positiveNumber: Parser = parser((value) => value >= 1e-6 && value <= 1e6, "from 0.000001 to 1000000");

export const smallShare: Parser = parser((value) => value >= 0 && value <= 0.5, "from 0 to 0.5, or from 0% to 50%");
