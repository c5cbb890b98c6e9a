import { describe, expect, test } from "vitest";
import { fold } from "../../../shared/src/read/text/fold.ts";
import { readTokens } from "../../../shared/src/read/text/scan.ts";
import { check, codesOf, textsOf } from "../../support/shipped.ts";

const words = (text) => textsOf(readTokens(fold(text).text));

describe("messages that broke other filters", () => {
  test("a one-time code is clear", () => {
    const result = check(
      "Harbour Bank: 482913 is your sign-in code. It expires in 5 minutes. Never share it; our staff will not ask for it.",
    );
    expect(result.verdict).toBe("clear");
    expect(codesOf(result)).toContain("gives-code");
  });

  test("look-alike letters score no lower than the plain twin, and are named", () => {
    const plain = check(
      "Your parcel is held at our depot. Pay the 1.45 redelivery fee today: https://depot-rebook.example.com/p",
    );
    const disguised = check(
      "Y\u043eur \u0440\u0430r\u0441\u0435l is h\u0435ld \u0430t \u043eur d\u0435\u0440\u043et. \u0420\u0430\u0443 th\u0435 1.45 r\u0435d\u0435liv\u0435r\u0443 f\u0435\u0435 t\u043ed\u0430\u0443: https://depot-rebook.example.com/p",
    );
    expect(disguised).toMatchObject({ verdict: "scam", family: "parcel" });
    expect(disguised.probability).toBeGreaterThanOrEqual(plain.probability);
    expect(codesOf(disguised)).toContain("disguised-letters");
  });

  test("zero-width characters split no word, and are named", () => {
    const text =
      "Your acc\u200bount is sus\u200cpended. Con\u200dfirm your pass\u2060word with\ufeffin 2 hours at https://signin-restore.example.net";
    const result = check(text);
    expect(result.verdict).toBe("scam");
    expect(words(text)).toEqual(words(text.replace(/\p{Cf}/gu, "")));
    expect(codesOf(result)).toContain("hidden-characters");
  });

  test.each([
    "See you soon \u{1f468}\u200d\u{1f469}\u200d\u{1f467}",
    "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645",
  ])("the joiner in %s is no disguise", (text) => expect(fold(text)).toMatchObject({ text, disguises: [] }));

  test("small capitals are read", () => {
    const text = "ʏᴏᴜʀ ᴄᴀʀᴅ ɪs ʟᴏᴄᴋᴇᴅ. ᴄᴏɴғɪʀᴍ ʏᴏᴜʀ ᴘɪɴ ɴᴏᴡ at https://card-unlock.example.org";
    expect(fold(text).text).toBe("your card is locked. confirm your pin now at https://card-unlock.example.org");
    expect(check(text).verdict).toBe("scam");
  });

  test("ordinary accents are no disguise", () => {
    const text = "Ahoj Jiří, přijedu v úterý v šest. Můžeš prosím koupit chléb a čaj? Grüße von Jürgen.";
    expect(fold(text)).toMatchObject({ text, disguises: [] });
    expect(check(text).verdict).toBe("unknown");
  });

  test("Hindi keeps its vowel signs and is judged", () => {
    const text = "आपका बैंक खाता आज बंद हो जाएगा। केवाईसी पूरा करने के लिए अपना ओटीपी इस नंबर पर भेजें।";
    expect(words(text).slice(0, 3)).toEqual(["आपका", "बैंक", "खाता"]);
    expect(check(text)).toMatchObject({ verdict: "scam", family: "kyc" });
  });

  test("the names of object properties are just words", () => {
    const result = check(
      "The constructor is coming Tuesday about the roof. Sam says __proto__ and toString and hasOwnProperty are on his exam.",
    );
    expect(result.verdict).toBe("clear");
    expect(Number.isFinite(result.probability)).toBe(true);
  });

  test("a long text is read whole", () => {
    const sentence =
      "Thanks for the lovely lunch on Sunday, we will bring the folding chairs back next week and help with the garden. ";
    const result = check(sentence.repeat(50));
    expect(result).toMatchObject({ verdict: "clear", truncated: false });
    expect(result.probability).toBeCloseTo(check(sentence).probability, 1);
  });

  test("a link without a scheme is seen", () => {
    const result = check(
      "Last notice: your road toll of $4.15 is unpaid. Avoid a $50 penalty, settle today at roadtoll-pay.example.com/bill",
    );
    expect(result).toMatchObject({ verdict: "scam", family: "toll" });
    expect(result.links).toEqual([{ url: "roadtoll-pay.example.com/bill", domain: "roadtoll-pay.example.com" }]);
  });

  test("file names are not links", () => {
    const result = check("I put notes.md and setup.py in the shared folder.Call me after 5.30 if they will not open.");
    expect(result).toMatchObject({ verdict: "clear", links: [] });
  });

  test("a fresh install catches a prize scam", () => {
    const text =
      "You have won a $900 gift card! Pay $1.99 postage with your card in the next hour to claim it: https://prize-desk.example.net";
    expect(check(text)).toMatchObject({ verdict: "scam", family: "prize" });
  });
});
