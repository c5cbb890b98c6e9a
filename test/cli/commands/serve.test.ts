import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { PACKAGE_ROOT } from "../../../shared/cli/paths.ts";
import { sampleText, signText } from "../../support/gateways.ts";
import { scratchFiles } from "../../support/scratch-files.ts";
import { spawnServe } from "../../support/serve-process.ts";

const { folder, write } = scratchFiles();
const SERVE = [join(PACKAGE_ROOT, "shared/cli/bin.js"), "serve"];
const options = { cwd: folder, env: { ...process.env, ADMIN_TOKEN: "", TWILIO_AUTH_TOKEN: "" }, encoding: "utf8" };
let child;
let link;

beforeAll(async () => {
  write(".dev.vars", '\ufeffTWILIO_AUTH_TOKEN="from-the-file"\r\n# as Windows saves it\r\n');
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

/** Five, since the limiter's minute may turn over once on the way. */
async function statusesOf(origin, headersOf) {
  const statuses = new Set();
  for (let turn = 1; turn <= 5; turn++) {
    const request = { method: "POST", body: "hi", headers: headersOf(`192.0.2.${turn}`) };
    statuses.add((await fetch(new URL("/api/v1/check", origin), request)).status);
  }
  return [...statuses];
}

test("applies the rate limit, whatever address a caller claims", async () => {
  const claiming = (address) => ({
    "CF-Connecting-IP": address,
    "X-Forwarded-For": address,
    "MF-CF-Blob": JSON.stringify({ clientIp: `${address}:1` }),
  });
  expect(await statusesOf(link, claiming)).toEqual([200, 429]);
});

test("offers the trial of e-mail, and none of the runtime's other routes", async () => {
  const answerTo = async (path, headers = {}) => (await fetch(new URL(path, link), { method: "POST", headers })).text();
  expect(await answerTo("/cdn-cgi/handler/email")).toContain("Invalid email");
  expect(await answerTo("/cdn-cgi/handler/email", { "X-Forwarded-For": "192.0.2.1" })).toContain("not-found");
  expect(await answerTo("/cdn-cgi/handler/scheduled")).toContain("not-found");
});

test("refuses a body past the limit with the Worker's own answer", async () => {
  const response = await fetch(new URL("/webhooks/twilio", link), { method: "POST", body: "a".repeat(5e6) });
  expect([response.status, (await response.json()).error.code]).toEqual([413, "body-too-large"]);
});

test("leaves no erased text in the state folder", async () => {
  const headers = { Authorization: `Bearer ${link.hash.replace("#token=", "")}` };
  const admin = (path, body) =>
    fetch(new URL(`/api/v1/admin${path}`, link), { method: "POST", headers, body: JSON.stringify(body) });
  const holdsText = () =>
    readdirSync(folder, { recursive: true, withFileTypes: true }).some(
      (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes("Marzipan lighthouse"),
    );
  async function sendText(text) {
    const { url, ...request } = await signText(link.origin, "twilio", sampleText({ text }), {
      TWILIO_AUTH_TOKEN: "from-the-file",
    });
    return (await fetch(url, request)).status;
  }
  await admin("/policy", { logText: true });
  for (const length of [1, 20, 300]) await sendText("Marzipan lighthouse ".repeat(length));
  expect(holdsText()).toBe(true);
  await admin("/policy", { logText: false });
  expect(holdsText()).toBe(false);
  expect(await sendText("Marzipan lighthouse")).toBe(200);
  expect((await (await admin("/decisions/search", {})).json()).decisions).toHaveLength(4);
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

describe("behind a proxy", () => {
  let server;
  beforeAll(async () => {
    const flags = ["--host", "localhost", "--port", "0", "--rate-limit", "2", "--trust-proxy"];
    server = await spawnServe([process.execPath, ...SERVE, ...flags], options);
  });
  afterAll(() => server.stop());

  test("limits each caller by the address that the proxy added", async () => {
    expect(await statusesOf(server.url, (address) => ({ "X-Forwarded-For": `198.51.100.1, ${address}` }))).toEqual([
      200,
    ]);
    const claiming = (address) => ({ "X-Forwarded-For": `${address}, 198.51.100.1`, "CF-Connecting-IP": address });
    expect(await statusesOf(server.url, claiming)).toEqual([200, 429]);
    expect((await fetch(`${server.url}/cdn-cgi/handler/email`, { method: "POST" })).status).toBe(404);
  });

  test("leaves nothing running when it alone is killed", async () => {
    const running = () =>
      spawnSync("ps", ["-A", "-o", "pgid=,stat=,comm="], options)
        .stdout.split("\n")
        .filter((line) => new RegExp(`^ *${server.pid} +[^Z ]`).test(line));
    expect(running().join()).toContain("workerd");
    process.kill(server.pid, "SIGKILL");
    await expect.poll(running, { timeout: 10_000 }).toEqual([]);
    await expect(fetch(server.url)).rejects.toThrow("fetch failed");
  });
});
