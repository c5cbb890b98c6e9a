import { corruptModel } from "../../tables/stored.ts";
import { hashWord } from "../../tables/hash.ts";

/** What a word or phrase does in a message. These are the ones that the code names; a model's others follow them. */
export enum Concept {
  none,
  via,
  possessive,
  determiner,
  self,
  amount,
  digits,
  phone,
  address,
  payee,
  handle,
  negation,
  call,
  chat,
  open,
  bankDetails,
  optOut,
  ledger,
  appointment,
  notYou,
}

const MOST_CONCEPTS = 120;

/** Those up to `self` say who acts and whose a brand is, and nothing about what a message wants. */
export function isTopic(concept: Concept): boolean {
  return concept > Concept.self;
}

/** Numbers the concepts of one model. */
export class ConceptNames {
  readonly names = Object.values(Concept).filter((name) => typeof name === "string");
  /** Stored weights know a concept by the hash of its name. */
  readonly hashes = this.names.map(hashWord);

  numberOf(name: string): Concept {
    if (!this.names.includes(name)) {
      if (this.names.push(name) > MOST_CONCEPTS) throw corruptModel(`it has more than ${MOST_CONCEPTS} concepts`);
      this.hashes.push(hashWord(name));
    }
    return this.names.indexOf(name);
  }
}

/** Thirty bits to a number, which V8 keeps without allocating. */
export class ConceptSet {
  /** In the order that they were added. */
  readonly all: Concept[] = [];
  private readonly bits = [0, 0, 0, 0];

  has(concept: Concept): boolean {
    return (this.bits[(concept / 30) | 0]! & (1 << (concept % 30))) !== 0;
  }

  hasAny(concepts: readonly Concept[]): boolean {
    for (let at = 0; at < concepts.length; at++) if (this.has(concepts[at]!)) return true;
    return false;
  }

  add(concept: Concept): void {
    if (this.has(concept)) return;
    this.bits[(concept / 30) | 0]! |= 1 << (concept % 30);
    this.all.push(concept);
  }
}
