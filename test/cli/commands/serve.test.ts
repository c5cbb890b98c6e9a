import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { PACKAGE_ROOT } from "../../../shared/cli/paths.ts";
import { scratchFiles } from "../../support/scratch-files.ts";

const { folder, write } = scratchFiles();
const SERVE = [join(PACKAGE_ROOT, "shared/cli/bin.js"), "serve"];
const options = { cwd: folder, env: { ...process.env, ADMIN_TOKEN: "", TWILIO_AUTH_TOKEN: "" }, encoding: "utf8" };
let child;
let link;

beforeAll(async () => {
  write(".dev.vars", '# for the test\nTWILIO_AUTH_TOKEN="from-the-file"\n');
  child = spawn(process.execPath, [...SERVE, "--port", "0", "--rate-limit", "2"], options);
  let printed = "";
  child.stdout.on("data", (text) => (printed += text));
  await vi.waitFor(() => expect(printed).toMatch(/Admin: +\S+\n/), { timeout: 100_000 });
  link = new URL(/Admin: +(\S+)/.exec(printed)[1]);
});
afterAll(() => child.kill());

test("prints a sign-in link whose token opens the admin API", async () => {
  const headers = { Authorization: `Bearer ${link.hash.replace("#token=", "")}` };
  expect((await fetch(new URL("/api/v1/admin/models", link), { headers })).status).toBe(200);
  expect(link.hostname).toBe("127.0.0.1");
});

test.each(["/", "/admin"])("serves the page %s", async (path) => {
  const { status, headers } = await fetch(new URL(path, link));
  expect([status, headers.get("Content-Type")]).toEqual([200, expect.stringContaining("text/html")]);
});

test("reads .dev.vars and keeps its state in the current folder", async () => {
  // Without the secret this route would answer 503.
  const unsigned = { method: "POST", body: new URLSearchParams({ Body: "hello" }) };
  expect((await fetch(new URL("/webhooks/twilio", link), unsigned)).status).toBe(403);
  expect(readdirSync(folder).sort()).toEqual([".dev.vars", ".wrangler"]);
});

test("applies the rate limit", async () => {
  const statuses = [];
  // Five, since the limiter's minute may turn over once on the way.
  while (statuses.length < 5)
    statuses.push((await fetch(new URL("/api/v1/check", link), { method: "POST", body: "hi" })).status);
  expect(new Set(statuses)).toEqual(new Set([200, 429]));
});

test("names a busy port", () => {
  const { status, stderr } = spawnSync(process.execPath, [...SERVE, "--port", link.port], options);
  expect([status, stderr]).toEqual([1, `Port ${link.port} is in use or not allowed; choose another with --port.\n`]);
});

test("stops on a signal and frees its port", async () => {
  child.kill("SIGTERM");
  await once(child, "exit");
  await expect
    .poll(
      () =>
        fetch(link).then(
          () => "open",
          () => "closed",
        ),
      { timeout: 10_000 },
    )
    .toBe("closed");
});
