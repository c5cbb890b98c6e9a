// SQLite leaves deleted text in its free space and its log, and the runtime allows no statement that would clear it.
import { readdirSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import type Libsql from "libsql";
import { note } from "../output/terminal.ts";
import type { Runtime } from "./watchdog.ts";

const LONGEST_WAIT_MS = 2_000;
const RETRY_MS = 3;
/** The POSTs that can erase, each with what its body then says. */
const ERASING_POSTS: [path: RegExp, erases: (body: { logText?: unknown; action?: unknown }) => boolean][] = [
  [/^\/api\/v1\/admin\/policy\b/, ({ logText }) => logText === false],
  [/^\/api\/v1\/admin\/feedback\/review\b/, ({ action }) => action === "delete"],
  [/^\/api\/v1\/admin\/restore\/finish\b/, () => true],
];
const LONGEST_BODY_KEPT = 100_000;

/**
 * Call before the request's body is read. Once it is answered, the result tells whether an admin may have been told that
 * it erased something. A scrub holds up all traffic, so a mere change of mode or an accepted label must not start one.
 */
export function watchForErasure(request: IncomingMessage): () => boolean {
  const { method, url = "" } = request;
  if (method === "DELETE") return () => /^\/api\/v1\/admin\/(?!backup)/.test(url);
  const erases = method === "POST" && ERASING_POSTS.find(([path]) => path.test(url))?.[1];
  if (!erases) return () => false;
  let body = "";
  request.on("data", (chunk: Buffer) => {
    if (body.length < LONGEST_BODY_KEPT) body += chunk.toString();
  });
  return () => {
    try {
      return erases(JSON.parse(body));
    } catch {
      return true;
    }
  };
}

/** Throws if the runtime is in the middle of a transaction. */
function rewrite(Database: typeof Libsql, path: string): void {
  const database = new Database(path, { timeout: 0 });
  function emptyLog(): void {
    const { busy } = database.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get() as { busy: number };
    if (busy) throw new Error("the database is busy");
  }
  try {
    emptyLog();
    database.exec("VACUUM");
    emptyLog();
  } finally {
    database.close();
  }
}

/**
 * Rewrites the database in `state` without what has been deleted. The runtime fails at once on a locked database, so
 * it is suspended meanwhile. A failure is reported, not thrown.
 */
export function scrub(state: string, runtime: Runtime): void {
  const folder = join(state, "v3", "d1", "miniflare-D1DatabaseObject");
  const deadline = performance.now() + LONGEST_WAIT_MS;
  for (;;) {
    try {
      // Loaded here, so that no other command pays for it.
      const Database = createRequire(import.meta.url)("libsql") as typeof Libsql;
      const files = readdirSync(folder).filter((file) => /^[\da-f]+\.sqlite$/.test(file));
      return runtime.suspended(() => files.forEach((file) => rewrite(Database, join(folder, file))));
    } catch (error) {
      if (performance.now() > deadline) {
        return note(`Deleted text could not be cleared from ${folder}: ${(error as Error).message}`);
      }
      // Not a timer, since this also runs as the process exits.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
