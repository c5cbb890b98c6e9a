// Start-up may use no storage and no timers, so the rehearsal gets an isolate of its own with stand-ins for them.
import type { Bindings } from "../platform/env.ts";

const RULES = [
  ["1", "block", "sender", "1876*", "+1876*", null],
  ["2", "allow", "sender", "hash", "+12025550199", null],
  ["3", "block", "domain", "blocked.example", "blocked.example", null],
  ["4", "block", "url", "links.example/a", "links.example/a", null],
  ["5", "block", "phone", "12025550198", "+12025550198", null],
  ["6", "block", "phrase", "claim your voucher", "Claim your voucher", null],
];

const configured = (rows: unknown[]): object[] => [{ revision: 1, grouped: JSON.stringify(rows) }];

/** A statement gives the rows of the first entry whose text it holds, or else none. */
const ANSWERS: [text: string, rows: object[]][] = [
  ["FROM rules", configured(RULES)],
  ["FROM api_keys", configured([])],
  ["AS grouped", configured([['{"homeCountry":"US"}']])],
  ["FROM lists", [{ name: "list", version: "1", entries: 1 }]],
  ["FROM accepted_labels", [{ revision: 1, entries: "anchors scam AAA=" }]],
  ["FROM secrets", [{ value: "rehearsal" }]],
  ["RETURNING", [{ hasRepeated: 1, hasLone: 1 }]],
];

interface Statement {
  sql: string;
  bind(): Statement;
}

export const BINDINGS = {
  DB: {
    prepare(sql: string): Statement {
      const statement = { sql, bind: () => statement };
      return statement;
    },
    batch: async (statements: Statement[]) =>
      statements.map(({ sql }) => ({ results: ANSWERS.find(([text]) => sql.includes(text))?.[1] ?? [] })),
  },
  // No model is promoted, and the block list's filter is empty.
  MODELS: { getWithMetadata: async () => ({ value: null, metadata: null }), get: async () => new ArrayBuffer(8) },
  LIMITER: { limit: async () => ({ success: true }) },
} as unknown as Bindings;
