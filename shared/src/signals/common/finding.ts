import type { Stretch } from "../../read/text/clauses.ts";
import type { Evidence } from "../../reasons.ts";
import type { Signal } from "../../signal.ts";

/** Signals that belong together, and the reason to give when they are what moved the score. */
export interface Finding {
  signals: Signal[];
  evidence?: Evidence;
  /** The tokens that show it. If it is given as a reason, their clauses are its quote. */
  words?: Stretch;
}
