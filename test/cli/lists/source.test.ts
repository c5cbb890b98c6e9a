import { afterEach, expect, test, vi } from "vitest";
import { withSource } from "../../../shared/cli/lists/source.ts";

const FEED = "https://feed.example/list";

afterEach(() => vi.unstubAllGlobals());

/** Downloads FEED from a stand-in for the network, which follows `redirects`. `requests` has each address and its key. */
function download(redirects: Record<string, string>) {
  const requests = [];
  vi.stubGlobal("fetch", async ({ href }, { headers }) => {
    requests.push([href, headers["Auth-Key"]]);
    const Location = redirects[href];
    return Location ? new Response(null, { status: 302, headers: { Location } }) : new Response("bad.example\n");
  });
  return { requests, text: withSource(FEED, [["Auth-Key", "1234"]], async ({ head }) => head) };
}

test("follows redirects, and gives the feed's key only to the feed", async () => {
  const { requests, text } = download({ [FEED]: "/today", "https://feed.example/today": "https://mirror.example/a" });
  expect(await text).toBe("bad.example\n");
  expect(requests).toEqual([
    [FEED, "1234"],
    ["https://feed.example/today", "1234"],
    ["https://mirror.example/a", undefined],
  ]);
});

test.each(["http://mirror.example/a", "http://localhost/a", "https://"])("refuses a redirect to %s", async (to) => {
  const { requests, text } = download({ [FEED]: to });
  await expect(text).rejects.toThrow("does not start with https://");
  expect(requests).toHaveLength(1);
});

test("gives up on redirects that go round in a circle", async () => {
  await expect(download({ [FEED]: FEED }).text).rejects.toThrow("redirects more than 20 times");
});
