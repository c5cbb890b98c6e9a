import { env } from "cloudflare:workers";
import { afterAll, beforeEach, describe, expect, it, vi } from "vitest";
import { siteOf, tenancyOf } from "../../shared/src/blocking/hosts.ts";
import { parseAddress } from "../../shared/src/read/links/address.ts";
import { shippedKnowledge } from "../../worker/models/shipped.ts";
import { drainSpool, SPOOL_CHARACTERS } from "../../worker/campaigns/store.ts";
import { combine, keyedFingerprint, MOST_CAMPAIGNS, MOST_STRAYS } from "../../worker/campaigns/tallies.ts";
import { screen } from "../../worker/screening/screen.ts";
import { fingerprint } from "../../shared/src/similarity/near-duplicates.ts";
import { seededRandom } from "../../shared/src/random.ts";
import { variantOf } from "../support/planted-campaigns.ts";
import { call, callAdmin, newIsolate, passSeconds, postJson, withEnv } from "../support/worker.ts";

const NAMES = ["Ada", "Bola", "Chen", "Dev", "Elif", "Femi"];
const HOUR = 3600;

const invitation = (name, link) =>
  `Hi ${name}, the photographs from the garden party on the 14th are ready to look through at ${link}`;
const check = async (text) => (await call("/api/v1/check", postJson({ text }))).json();
const list = async () => (await callAdmin("/campaigns")).json();
const block = (id, ...domains) => callAdmin(`/campaigns/${id}/block`, postJson({ domains, confirm: true }));
const siteFor = (host) => siteOf(parseAddress(host), shippedKnowledge);
const isProtected = (site) => tenancyOf(site, shippedKnowledge) !== "one";
const cron = (DB = env.DB) => withEnv((own) => drainSpool(own, Date.now()), { DB });
const stored = async () => JSON.stringify(await env.DB.prepare("SELECT * FROM campaigns, campaign_spool").first());
const isBlocked = async (text) => (await check(text)).reasons[0].code === "operator-rule";

async function sendCopies(link = "https://albums.example.com/a1") {
  for (const name of NAMES) await check(invitation(name, link));
}

beforeEach(async () => {
  passSeconds(60);
  await env.DB.exec(
    "UPDATE campaigns SET tallies = '[]'; UPDATE campaign_spool SET lines = '', overflowed = NULL; DELETE FROM rules; UPDATE policy SET revision = revision + 1",
  );
});
afterAll(() => vi.useRealTimers());

describe("counting", () => {
  it("shows a rising campaign that the model calls clear, and no stray message", async () => {
    for (const name of NAMES) await check(`Hi ${name}, are we still meeting for lunch at the usual place tomorrow?`);
    await check("Dinner is in the oven, back from the allotment at six");
    const { campaigns, partial } = await list();
    expect(campaigns).toMatchObject([{ messages: 6, recent: 6, rising: true, verdicts: { clear: 6 }, domains: [] }]);
    expect([campaigns[0].hourly.length, campaigns[0].hourly.at(-1), partial]).toEqual([48, 6, false]);
  });

  it("gathers copies whose greeting, name, numbers and closing all vary", async () => {
    const random = seededRandom(1);
    const template =
      "your toll of $6.40 is overdue and a late fee will be added on Friday unless you settle it at https://b.example.com/y";
    for (let sent = 0; sent < 20; sent++) await check(variantOf(template, random));
    await cron();
    expect((await list()).campaigns.map(({ messages }) => messages)).toEqual([20]);
  });

  it("gives the same list after the cron, even when two overlap", async () => {
    await sendCopies();
    const before = await list();
    await Promise.all([cron(), cron()]);
    expect(await list()).toEqual(before);
    expect(await stored()).toContain('"lines":""');
  });

  it("joins messages that arrive hours apart", async () => {
    for (const name of NAMES.slice(0, 3)) {
      await check(invitation(name, "https://albums.example.com"));
      await cron();
      passSeconds(5 * HOUR);
    }
    expect((await list()).campaigns).toMatchObject([{ messages: 3, recent: 0, rising: false }]);
  });

  it("does not call a daily rush rising", async () => {
    await sendCopies();
    passSeconds(24 * HOUR);
    await sendCopies();
    expect((await list()).campaigns).toMatchObject([{ messages: 12, recent: 6, rising: false }]);
  });

  it("keeps no words, paths or subdomains, and forgets a stray in a day and a campaign in a week", async () => {
    await sendCopies("https://recipient.albums.example.com/private-path");
    await check("Your table is booked for eight, see the menu at https://bistro.example.net");
    expect(await stored()).not.toMatch(/garden|photographs|recipient|private-path|Bola/i);
    passSeconds(25 * HOUR);
    await cron();
    expect((await stored()).match(/\w+(?=\.example)/g)).toEqual(["albums"]);
    passSeconds(6 * 24 * HOUR);
    await cron();
    expect(await stored()).toContain('"tallies":"[]"');
  });

  it("writes one row for a batch, two for the cron, and none when idle", async () => {
    const rowsChanged = async (work) => {
      const count = () => env.DB.prepare("SELECT count(*) AS rows FROM changed").first("rows");
      const before = await count();
      await work();
      return (await count()) - before;
    };
    await env.DB.exec("CREATE TABLE changed (one)");
    for (const table of ["campaigns", "campaign_spool"]) {
      await env.DB.prepare(
        `CREATE TRIGGER on_${table} AFTER UPDATE ON ${table} BEGIN INSERT INTO changed VALUES (1); END`,
      ).run();
    }
    const { key } = await (await callAdmin("/keys", postJson({ name: "batch" }))).json();
    const messages = NAMES.map((name) => ({ text: invitation(name, "https://albums.example.com") }));
    const batch = () => call("/api/v1/check", postJson({ messages }, { Authorization: `Bearer ${key}` }));
    expect([await rowsChanged(batch), await rowsChanged(cron), await rowsChanged(cron)]).toEqual([1, 2, 0]);
  });

  it("says so when traffic outruns the spool, and counts the campaign once there is room", async () => {
    const own = newIsolate();
    const send = (name) => own.call("/api/v1/check", postJson({ text: invitation(name, "albums.example.com") }));
    await env.DB.prepare("UPDATE campaign_spool SET lines = ?").bind("\n".repeat(SPOOL_CHARACTERS)).run();
    for (const name of NAMES) await send(name);
    expect(await list()).toMatchObject({ campaigns: [], partial: true });
    await cron();
    await send("Gita");
    expect((await list()).campaigns).toMatchObject([{ messages: 7 }]);
  });

  it.each([
    [240, "in writes of their own"],
    [240, "in the same write"],
    [1200, "in the same write"],
  ])("counts every copy that follows %i different messages, %s", async (burst, how) => {
    const random = seededRandom(burst);
    const word = () => Array.from({ length: 6 }, () => "abcdefghiklmnoprstuw"[Math.floor(random() * 20)]).join("");
    const different = Array.from({ length: burst }, () => Array.from({ length: 8 }, word).join(" "));
    const copies = [...NAMES, ...NAMES].map((name) => invitation(name, "https://albums.example.com/a1"));
    const writes =
      how === "in the same write"
        ? [[...different, ...copies]]
        : [...[0, 80, 160].map((at) => different.slice(at, at + 80)), ...copies.map((text) => [text])];
    const own = newIsolate();
    for (const texts of writes) {
      await own.withEnv((isolate) => Promise.all(texts.map((text) => screen(isolate, { text }))));
    }
    expect((await list()).campaigns).toMatchObject([{ messages: 12, rising: true }]);
  });

  it("stays bounded, keeping the largest and the latest campaigns and domains", () => {
    const tally = (name, messages, last, contacts = {}) => ({
      fingerprint: keyedFingerprint(fingerprint("same"), [name]),
      messages,
      first: last,
      last,
      hours: [],
      verdicts: {},
      contacts,
    });
    const many = Array.from({ length: 1000 }, (_, at) => tally(at, at % 4 ? 1 : 1003 - at, at));
    const rotating = Array.from({ length: 50 }, (_, at) =>
      tally(0, 1, 0, { [`d${at}.example`]: { verdicts: { scam: at === 0 ? 9 : 1 } } }),
    );
    const kept = combine([...many, ...rotating], 1000);
    expect(kept).toHaveLength(MOST_CAMPAIGNS + MOST_STRAYS);
    expect(kept.map(({ last }) => last)).toEqual(expect.arrayContaining([0, 996, 999]));
    expect(Object.keys(kept[0].contacts)).toHaveLength(20);
    expect(kept[0]).toMatchObject({
      moreContacts: true,
      contacts: { "d0.example": { verdicts: { scam: 9 } }, "d49.example": {} },
    });
  });
});

describe("blocking", () => {
  const alert = (name, contact) =>
    `Harbour CU: ${name}, a payment of $84.20 was made with your card. Review it at ${contact}`;
  const post = (id, body) => callAdmin(`/campaigns/${id}/block`, postJson(body));

  /** Rules on the senders fix the verdicts, whatever the model makes of the wording. */
  async function sendAs(effect, contact, copies = 3) {
    await callAdmin("/rules", postJson({ effect, kind: "sender", value: effect }));
    const messages = Array.from({ length: copies }, (_, at) => ({
      text: alert(NAMES[at % 6], contact),
      sender: effect,
    }));
    await call("/api/v1/check", postJson({ messages }));
  }

  it("does not offer the genuine sender whom the scam copies, unless that is confirmed", async () => {
    await sendAs("allow", "https://harborcu.org/card");
    await sendAs("block", "https://harborcu-alerts.com/card", 30);
    await sendAs("block", "https://harborcu.org/card", 1);
    const [{ id, contacts }] = (await list()).campaigns;
    expect(contacts).toEqual([
      { kind: "domain", value: "harborcu-alerts.com", messages: 30, verdicts: { scam: 30 }, status: "open" },
      { kind: "domain", value: "harborcu.org", messages: 4, verdicts: { clear: 3, scam: 1 }, status: "unsure" },
    ]);
    expect((await post(id, { domains: ["harborcu-alerts.com", "harborcu.org"] })).status).toBe(409);
    expect((await post(id, { domains: ["harborcu-alerts.com"] })).status).toBe(201);
    expect(await isBlocked("Your code is 482913. Help: harborcu.org")).toBe(false);
    expect((await post(id, { domains: ["harborcu.org"], confirm: true })).status).toBe(201);
  });

  it("offers a number to call, and says when there are more contacts than it lists", async () => {
    await sendAs("block", "+44 20 7946 0321");
    const [{ id, contacts, moreContacts }] = (await list()).campaigns;
    expect([contacts, moreContacts]).toMatchObject([
      [{ kind: "phone", value: "+442079460321", status: "open" }],
      false,
    ]);
    await post(id, { contacts: [{ kind: "phone", value: "+442079460321" }] });
    expect(await isBlocked("Call +442079460321")).toBe(true);
    for (let at = 10; at < 30; at++) await sendAs("block", `+44 20 7946 04${at}`, 1);
    expect((await list()).campaigns).toMatchObject([{ moreContacts: true, contacts: { length: 20 } }]);
  });

  it("offers a whole short link, and keeps none from a message with no warning", async () => {
    await sendAs("allow", "https://bit.ly/1PrivatE");
    await sendAs("block", "https://bit.ly/3aBcD");
    expect(await stored()).not.toContain("1PrivatE");
    const [{ id, contacts }] = (await list()).campaigns;
    expect(contacts).toMatchObject([{ kind: "url", value: "bit.ly/3aBcD", status: "open" }]);
    await post(id, { contacts: [{ kind: "url", value: "bit.ly/3aBcD" }] });
    expect([await isBlocked("See bit.ly/3aBcD"), await isBlocked("See bit.ly/1PrivatE")]).toEqual([true, false]);
  });

  it("blocks the campaign's domain, but not its wording with another link", async () => {
    await sendCopies();
    const [{ id }] = (await list()).campaigns;
    expect((await block(id, "albums.example.com")).status).toBe(201);
    expect(await (await block(id, "albums.example.com")).json()).toEqual({ rules: [] });
    expect((await list()).campaigns[0].domains).toEqual([
      { domain: "albums.example.com", messages: 6, status: "blocked" },
    ]);
    expect(await isBlocked(invitation("Noor", "https://albums.example.com/z"))).toBe(true);
    expect(await isBlocked(invitation("Noor", "https://photos.example.org/z"))).toBe(false);
  });

  it("makes no rule if a domain is shared, allowed or not the campaign's", async () => {
    await callAdmin("/rules", postJson({ effect: "allow", kind: "domain", value: "ours.example.org" }));
    for (const host of ["albums.example.com", "bit.ly", "ours.example.org"]) await sendCopies(`https://${host}/a1`);
    const [{ id }] = (await list()).campaigns;
    for (const domain of ["bit.ly", "ours.example.org", "other.example.net"]) {
      expect((await block(id, "albums.example.com", domain)).status).toBe(409);
    }
    expect((await block("absent", "albums.example.com")).status).toBe(404);
    expect((await (await callAdmin("/rules")).json()).rules).toMatchObject([{ effect: "allow" }]);
  });

  it.each(
    `bit.ly tinyurl.com wa.me t.me chat.whatsapp.com docs.google.com forms.gle pages.dev www.weebly.com x.page.link
     x.onelink.me s3.amazonaws.com firebasestorage.googleapis.com azurewebsites.net raw.githubusercontent.com u1.ct.sendgrid.net www.paypal.com
     amazon.co.uk secure.chase.com www.gov.uk x.service.gov.uk co.uk wikipedia.org`.split(/\s+/),
  )("protects %s", (host) => {
    expect(isProtected(siteFor(host))).toBe(true);
  });

  it.each([
    ["pay.parcel-rebook.example", "parcel-rebook.example"],
    ["paypal.com.verify-id.example", "verify-id.example"],
    ["a.made-up-parcel.pages.dev", "made-up-parcel.pages.dev"],
    ["made-up.azurewebsites.net", "made-up.azurewebsites.net"],
    ["192.0.2.7", "192.0.2.7"],
  ])("can block %s as %s", (host, site) => {
    expect([siteFor(host), isProtected(site)]).toEqual([site, false]);
  });
});
