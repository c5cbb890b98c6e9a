import { createHash } from "node:crypto";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { zipSync } from "fflate";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { DATA_FOLDER } from "../../../shared/cli/paths.ts";
import { gatherSources, readManifest } from "../../../shared/cli/shipped/sources.ts";

const CONTENT = Buffer.from("ham\tSee you at six\n");
const sha256 = createHash("sha256").update(CONTENT).digest("hex");
const SERVED = { "/plain": CONTENT, "/zipped": zipSync({ member: CONTENT }), "/changed": "something else" };

let requests, folder, origin;
const server = createServer((request, response) => {
  requests.push(request.url);
  response.writeHead(SERVED[request.url] ? 200 : 404).end(SERVED[request.url]);
});
beforeAll(async () => {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  origin = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => server.close());
beforeEach(async () => {
  requests = [];
  folder = await mkdtemp(join(tmpdir(), "scamcheck-sources-"));
});
afterEach(() => rm(folder, { recursive: true }));

const gather = (path, more) =>
  gatherSources([{ file: "a.tsv", url: origin + path, sha256, ...more }], folder, () => {});

test.each([
  ["/plain", { file: "sms/a.tsv" }],
  ["/zipped", { file: "sms/a.tsv", zipMember: "member" }],
])("a missing file is downloaded from %s, once", async (path, more) => {
  await gather(path, more);
  await gather(path, more);
  expect(await readFile(join(folder, "sms/a.tsv"))).toEqual(CONTENT);
  expect(requests).toEqual([path]);
});

test.each([
  ["/changed", {}, `instead of ${sha256}`],
  ["/gone", {}, "status 404"],
  ["/zipped", { zipMember: "other" }, "the archive has no other"],
  ["/plain", { altered: "its attachments are emptied" }, "cannot be verified"],
])("a bad download from %s leaves nothing", async (path, more, message) => {
  await expect(gather(path, more)).rejects.toThrow(message);
  expect(await readdir(folder)).toEqual([]);
});

test("a local file that differs is refused and kept", async () => {
  await writeFile(join(folder, "a.tsv"), "edited");
  await expect(gather("/plain")).rejects.toThrow("is not the file in the manifest");
  expect(await readFile(join(folder, "a.tsv"), "utf8")).toBe("edited");
});

test("our manifest gives every file a secure address and a checksum", async () => {
  const sources = await readManifest(join(DATA_FOLDER, "sources.json"));
  expect(sources.length).toBeGreaterThan(0);
  for (const { url, sha256 } of sources) expect(`${url} ${sha256}`).toMatch(/^https:\S+ [0-9a-f]{64}$/);
});
