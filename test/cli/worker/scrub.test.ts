import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { watchForErasure } from "../../../shared/cli/worker/scrub.ts";

test.each([
  ["POST", "/policy", '{"logText": false}', true],
  ["POST", "/policy", '{"mode": "enforce"}', false],
  ["POST", "/policy", '{"logText": true}', false],
  ["POST", "/feedback/review", '{"ids": [1], "action": "delete"}', true],
  ["POST", "/feedback/review", '{"ids": [1], "action": "accept"}', false],
  ["POST", "/feedback/review", '\ufeff{"ids": [1], "action": "delete"}', true],
  ["POST", "/restore/finish", "{}", true],
  ["POST", "/rules", '{"action": "delete"}', false],
  ["DELETE", "/forwarding/dead/1", "", true],
  ["DELETE", "/backup/value", "", false],
  ["GET", "/policy", "", false],
])("%s %s with %s holds up traffic for a scrub: %s", async (method, path, body, expected) => {
  const chunks = [...body].map((character) => Buffer.from(character));
  const request = Object.assign(Readable.from(chunks), { method, url: `/api/v1/admin${path}` });
  const mayHaveErased = watchForErasure(request as IncomingMessage);
  await once(request.resume(), "end");
  expect(mayHaveErased()).toBe(expected);
});
