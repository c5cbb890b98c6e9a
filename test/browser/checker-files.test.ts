import { describe, expect, it } from "vitest";
import english from "../../shared/data/languages/en/advice.json";
import hindi from "../../shared/data/languages/hi/advice.json";
import { expectAccessible, PHONE } from "../support/browser.ts";
import { chatPicture, noticePicture, whatsAppPicture } from "../support/chat-picture.ts";
import { PARCEL_SCAM, problemOf, submit, unfoldAll, useChecker, verdictOf } from "../support/checker.ts";
import { startServer } from "../support/server.ts";

const checker = useChecker();
const { openPage } = checker;
/** Tesseract's Hindi data names two settings that its smallest core lacks, and it says so on the console. */
const READER_WARNING = /Parameter not found/;
const open = (options) => checker.open({ expectedErrors: READER_WARNING, ...options });
const SCAM = english.verdicts.scam.headline;
const LURE = "Your account has been suspended. Verify your password within 24 hours or it will be closed:";
const EMAIL = [
  "Received: from mail.paypal-verify.example by mx.example.com; Mon, 7 Dec 2026 09:00:00 +0000",
  "From: PayPal <security@paypal-verify.example>",
  "Subject: Your account is suspended",
  "MIME-Version: 1.0",
  "Content-Type: text/html; charset=utf-8",
  "",
  `<p>${LURE} <a href="https://paypal-verify.example/login">https://www.paypal.com/signin</a></p>`,
].join("\r\n");

const png = (buffer) => ({ name: "shot.png", mimeType: "image/png", buffer });
const eml = (source) => ({ name: "Suspended.EML", mimeType: "application/octet-stream", buffer: Buffer.from(source) });

async function drawn(draw, ...content) {
  const phone = await openPage("about:blank", { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 });
  return png(await draw(phone, ...content));
}
const screenshotOf = (message, theme) => drawn(chatPicture, message, theme);

/** Pastes or drops a file on the page. */
function transfer(page, way, { name, mimeType, buffer }) {
  return page.evaluate(
    ([type, fileName, fileType, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], fileName, { type: fileType }));
      const init = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
      document.body.dispatchEvent(type === "paste" ? new ClipboardEvent(type, init) : new DragEvent(type, init));
    },
    [way, name, mimeType, buffer.toString("base64")],
  );
}

async function textRead(page) {
  await page.locator("#notice[data-text=pictureRead]").waitFor({ timeout: 90_000 });
  return page.inputValue("#message");
}

describe("a screenshot", () => {
  it("is read on the device, corrected, and checked by the real Worker", async () => {
    const picture = await screenshotOf(PARCEL_SCAM, "light");
    const requests = [];
    const page = await open({ prepare: async (blank) => blank.context().on("request", (sent) => requests.push(sent)) });
    await page.waitForLoadState("networkidle");
    expect(requests.filter((sent) => sent.url().includes("/ocr/"))).toEqual([]);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#pick")]);
    await chooser.setFiles(picture);
    await page.getByRole("progressbar").waitFor();
    expect(await textRead(page)).toBe(PARCEL_SCAM);
    await expectAccessible(page);
    const corrected = PARCEL_SCAM.replace("1.99", "2.99");
    await submit(page, corrected);
    expect(await verdictOf(page)).toBe(SCAM);
    const uploads = requests.filter((sent) => sent.method() !== "GET").map((sent) => sent.postDataJSON());
    expect(uploads).toEqual([{ text: corrected }]);
    expect(requests.flatMap((sent) => sent.url().match(/\w+(?=\.traineddata)/) ?? [])).toEqual(["eng"]);
  });

  it.each([
    ["paste", "dark"],
    ["drop", "coloured"],
  ])("arrives by %s, from a %s screen", async (way, theme) => {
    const page = await open();
    await transfer(page, way, await screenshotOf(PARCEL_SCAM, theme));
    expect(await textRead(page)).toBe(PARCEL_SCAM);
  });

  it("is read in Hindi, with its link", async () => {
    const page = await open();
    const message = "प्रिय ग्राहक, आपका खाता आज बंद कर दिया जाएगा। तुरंत अपडेट करें: https://kyc-update.example/login";
    await page.setInputFiles("#file", await screenshotOf(message, "light"));
    expect(await textRead(page)).toMatch(/आपका खाता.* https:\/\/kyc-update\.example\/login$/);
  });

  it.each([
    ["de", "Ihr Paket konnte nicht zugestellt werden. Bitte bestätigen Sie die Gebühr:"],
    ["ja", "お荷物のお届けにあがりましたが不在の為持ち帰りました。ご確認ください。"],
    ["ko", "고객님의 택배가 주소 불일치로 반송되었습니다. 주소를 확인해 주세요."],
    ["th", "พัสดุของคุณไม่สามารถจัดส่งได้ กรุณายืนยันที่อยู่ของคุณ"],
  ])("is read in the chosen language, %s", async (locale, words) => {
    const page = await open({ locale });
    await page.waitForSelector(`html[lang=${locale}]`);
    await page.setInputFiles("#file", await screenshotOf(`${words} https://depot.example/pay`, "light"));
    const unspaced = (text) => text.replace(/\s/g, "");
    const text = await textRead(page);
    expect(unspaced(text)).toBe(unspaced(`${words}https://depot.example/pay`));
    expect(text.split(/\s/).length).toBeLessThanOrEqual(words.split(" ").length + 3);
  });

  it("is what gets checked when Check is tapped during the reading", async () => {
    const picture = await screenshotOf(PARCEL_SCAM, "light");
    const page = await open();
    await submit(page, "Your verification code is 482913. Do not share it with anyone.");
    await verdictOf(page);
    const sent = page.waitForRequest("**/api/v1/check", { timeout: 90_000 });
    await page.setInputFiles("#file", picture);
    await page.click("#check");
    expect([await page.isVisible("#progress"), await page.isVisible("#verdict")]).toEqual([true, false]);
    expect((await sent).postDataJSON()).toEqual({ text: PARCEL_SCAM });
    expect([await verdictOf(page), await page.inputValue("#message")]).toEqual([SCAM, PARCEL_SCAM]);
  });

  it("joins others of the same conversation, without time stamps or repeats", async () => {
    const bubbles = [
      "Hi Mum, it's me",
      "My phone broke so this is my new number",
      "Can you pay a bill for me? It is due today at 10:30",
      "Please send the money now, and do not tell Dad",
    ];
    const page = await open();
    const pictures = [
      await drawn(whatsAppPicture, bubbles.slice(0, 2)),
      await drawn(whatsAppPicture, bubbles.slice(1, 3)),
    ];
    await page.setInputFiles("#file", pictures);
    await page.getByText("Reading picture 1 of 2").waitFor();
    expect(await textRead(page)).toBe(bubbles.slice(0, 3).join("\n"));
    await page.click("#check");
    await verdictOf(page);
    const last = await drawn(whatsAppPicture, bubbles.slice(3));
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#add-picture")]);
    await chooser.setFiles(last);
    expect(await textRead(page)).toBe(bubbles.join("\n"));
  });

  it.each(["", "Scan to pay your parking fine"])(
    "has its QR code judged as a link, beside the words %j",
    async (words) => {
      const address = "https://parking-fine.example.com/pay?id=48";
      const page = await open();
      await page.setInputFiles("#file", await drawn(noticePicture, words, address));
      await page.getByText(english.page.qrRead).waitFor({ timeout: 90_000 });
      expect(await page.inputValue("#message")).toBe(`${words}\n${address}`.trim());
      await page.click("#check");
      await unfoldAll(page);
      expect(await page.innerText("#links strong")).toBe("parking-fine.example.com");
    },
  );

  it("can be stopped, and says when the reader cannot be fetched", async () => {
    const picture = await screenshotOf(PARCEL_SCAM, "light");
    const page = await open({ expectedErrors: /Failed to load/, serviceWorkers: "block" });
    await page.fill("#message", "Typed before");
    await page.context().route("**/ocr/worker.min.js", () => undefined, { times: 1 });
    await Promise.all([page.waitForRequest("**/ocr/worker.min.js"), page.setInputFiles("#file", picture)]);
    await expectAccessible(page);
    await page.click("#stop");
    expect(await page.isVisible("#progress")).toBe(false);
    await page.context().route("**/*.traineddata.gz", (route) => route.fulfill({ status: 404 }));
    await page.setInputFiles("#file", picture);
    expect(await problemOf(page)).toBe(english.errors.readerFailed);
    expect(await page.inputValue("#message")).toBe("Typed before");
  });
});

describe("an e-mail", () => {
  it.each(["pick", "drop"])("goes to the API as itself by %s, and is shown as text", async (way) => {
    const page = await open();
    const sent = page.waitForRequest("**/api/v1/check");
    await (way === "pick" ? page.setInputFiles("#file", eml(EMAIL)) : transfer(page, way, eml(EMAIL)));
    expect((await sent).headers()["content-type"]).toBe("message/rfc822");
    expect(await verdictOf(page)).toMatch(/a scam$/);
    expect(await page.textContent("blockquote")).toContain(`Your account is suspended\n${LURE}`);
    await unfoldAll(page);
    expect(await page.innerText("#links")).toContain("paypal-verify.example");
    expect(await page.innerText("#report li")).toBe("Forward an e-mail to report@phishing.gov.uk.");
    await expectAccessible(page);
    await page.click("#remove-file");
    expect([await page.isVisible("#message"), await page.isVisible("#verdict")]).toEqual([true, false]);
  });

  it("is stored as feedback in its own encoding", async () => {
    const words = "Votre colis est bloqué. Réglez les frais de dépôt.";
    const source = `From: a@depot.example\r\nSubject: Colis\r\nContent-Type: text/plain; charset=iso-8859-1\r\n\r\n${words}`;
    const page = await open();
    await page.setInputFiles("#file", eml(Buffer.from(source, "latin1")));
    await page.waitForSelector("blockquote", { state: "attached" });
    await unfoldAll(page);
    await page.getByLabel("A scam", { exact: true }).check();
    await page.click("#feedback-send");
    await page.getByText(english.page.feedbackThanks).waitFor();
    const { url, token } = checker.server();
    const response = await fetch(`${url}/api/v1/admin/feedback`, { headers: { Authorization: `Bearer ${token}` } });
    expect((await response.json()).items).toMatchObject([{ text: `Colis\n${words}`, label: "scam" }]);
  });

  it("goes as text when its source is pasted, however long", async () => {
    const source = `${EMAIL.replaceAll("\r", "")}\n${"<div></div>\n".repeat(3000)}`;
    const page = await open();
    const sent = page.waitForRequest("**/api/v1/check");
    await page.$eval("#message", (box, text) => (box.value = text), source);
    await page.click("#check");
    expect((await sent).postDataJSON()).toEqual({ text: source });
    expect(await verdictOf(page)).toMatch(/a scam$/);
  });
});

describe("a file that cannot be used", () => {
  it("gets its cause named, and costs no typed text", async () => {
    const blank = png(await (await openPage("about:blank")).screenshot());
    const page = await open({ expectedErrors: /status of 4|Parameter not found/ });
    await page.fill("#message", "Typed before");
    for (const [file, wording] of [
      [{ name: "bill.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF") }, english.errors.fileType],
      [png(Buffer.from("not a picture")), english.errors.pictureUnreadable],
      [[eml(EMAIL), blank], english.errors.oneFile],
      [Array(11).fill(blank), "up to 10 pictures"],
      [blank, english.errors.pictureEmpty],
      [eml("\0\0\0"), english.errors.emailUnreadable],
    ]) {
      await page.setInputFiles("#file", file);
      await page.getByRole("alert").getByText(wording).waitFor({ timeout: 90_000 });
      expect(await page.inputValue("#message")).toBe("Typed before");
    }
    await expectAccessible(page);
  });

  it("is refused past the size limit without being sent", async () => {
    const page = await open();
    await page.route("**/api/**", (route) => route.abort());
    await page.$eval("#file", (input) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(25 * 1024 * 1024 + 1)], "large.eml"));
      input.files = data.files;
      input.dispatchEvent(new Event("change"));
    });
    expect(await problemOf(page)).toContain("limit of 25 MB");
  });
});

describe("sharing to the installed checker", () => {
  /** Does what the share sheet does: submits the manifest's form. Returns every address that was then requested. */
  async function share(page, fields, file) {
    const { share_target: target } = await (await fetch(`${checker.server().url}/manifest.webmanifest`)).json();
    const addresses = [];
    page.on("request", (sent) => addresses.push(sent.url()));
    const loaded = page.waitForEvent("load");
    await page.evaluate(
      ([{ action, method, enctype, params }, values, shared]) => {
        const form = Object.assign(document.createElement("form"), { action, method, enctype });
        form.addEventListener("formdata", ({ formData }) => {
          for (const [name, value] of Object.entries(values)) formData.append(params[name], value);
          if (!shared) return;
          const bytes = Uint8Array.from(atob(shared.buffer), (c) => c.charCodeAt(0));
          formData.append(params.files[0].name, new File([bytes], shared.name, { type: shared.mimeType }));
        });
        document.body.appendChild(form).submit();
      },
      [target, fields, file && { ...file, buffer: file.buffer.toString("base64") }],
    );
    await loaded;
    return addresses;
  }

  const keptPaths = (page) =>
    page.evaluate(async () =>
      (await (await caches.open("scamcheck-page")).keys()).map(({ url }) => new URL(url).pathname),
    );

  async function openInstalled(options) {
    const page = await open(options);
    await expect.poll(() => keptPaths(page), { timeout: 30_000 }).toContain("/");
    await expect.poll(() => page.evaluate("!!navigator.serviceWorker.controller"), { timeout: 30_000 }).toBe(true);
    return page;
  }

  it("checks a shared text without putting it in an address or a cache", async () => {
    const page = await openInstalled();
    const addresses = await share(page, { title: "", text: PARCEL_SCAM, url: "https://usps-redelivery.example/pay" });
    expect(await verdictOf(page)).toBe(SCAM);
    expect(await page.inputValue("#message")).toBe(PARCEL_SCAM);
    expect([...addresses, page.url()].join()).not.toMatch(/usps|\?/i);
    expect((await keptPaths(page)).filter((path) => !path.startsWith("/assets/"))).toEqual(["/"]);
    await page.goto(`${page.url()}#shared`);
    await page.reload();
    await page.getByText(english.page.shareMissed).waitFor();
  });

  it("checks a shared file", async () => {
    const page = await openInstalled();
    await share(page, {}, eml(EMAIL));
    expect(await verdictOf(page)).toMatch(/a scam$/);
  });

  it("keeps a caption that is shared with a picture", async () => {
    const picture = await screenshotOf(PARCEL_SCAM, "light");
    const page = await openInstalled();
    await share(page, { text: "Pay this today" }, picture);
    expect(await textRead(page)).toBe(`Pay this today\n${PARCEL_SCAM}`);
  });

  it("opens in its language with no connection, keeps a shared text, and gives the numbers to ring", async () => {
    const own = await startServer();
    const page = await openPage(own.url, { viewport: PHONE, locale: "hi-IN", expectedErrors: /Failed to load/ });
    try {
      await expect.poll(() => keptPaths(page), { timeout: 30_000 }).toContain("/");
      await page.evaluate("navigator.serviceWorker.ready");
    } finally {
      await own.stop();
    }
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    await share(page, { text: PARCEL_SCAM });
    expect([await problemOf(page), await page.inputValue("#message")]).toEqual([hindi.errors.offline, PARCEL_SCAM]);
    expect(await page.innerText("#help")).toContain(hindi.offline.action);
    expect(await page.getAttribute("#help a", "href")).toBe("tel:1930");
    await page.selectOption("#help-country", "GB");
    expect(await page.getAttribute("#help a", "href")).toBe("tel:159");
    await expectAccessible(page);
  });

  it("gives the general advice for as long as the device is offline", async () => {
    const page = await openInstalled();
    await page.context().setOffline(true);
    const advice = page.getByText(english.offline.title);
    await advice.waitFor();
    expect(await advice.isVisible()).toBe(true);
    await page.context().setOffline(false);
    await expect.poll(() => advice.count()).toBe(0);
  });

  it("asks for the message again when no service worker is in control", async () => {
    const page = await open({ serviceWorkers: "block" });
    const addresses = await share(page, { text: PARCEL_SCAM });
    await page.getByText(english.page.shareMissed).waitFor();
    expect([...addresses, page.url()].join()).not.toMatch(/usps|\?/i);
    await expectAccessible(page);
  });

  it("has a manifest that Chromium accepts, with icons that exist", async () => {
    const page = await open();
    const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
    expect(errors).toEqual([]);
    const responses = await Promise.all(JSON.parse(data).icons.map(({ src }) => fetch(new URL(src, page.url()))));
    expect(responses.map(({ headers }) => headers.get("Content-Type"))).toEqual(Array(3).fill("image/png"));
  });
});
