// A failure here means that models which operators have stored would change their verdicts or fail to open.
import { describe, expect, it } from "vitest";
import { parseReport } from "../../../shared/src/evaluation/report.ts";
import { classify } from "../../../shared/src/model/classify.ts";
import { decodeModel } from "../../../shared/src/model/load.ts";
import { releaseFile, releaseJson, RELEASES } from "../../support/releases.ts";

describe.each(RELEASES)("release %s", (release) => {
  const { messages, models } = releaseJson(release, "scores.json");

  it.each(Object.entries(models))("left a %s model that scores as it did", (method, { id, results }) => {
    const model = decodeModel(releaseFile(release, `${method}.bin.gz`));
    expect([model.id, model.parts.sms.method]).toEqual([id, method]);
    for (const [at, message] of messages.entries()) {
      const { verdict, probability, channel } = classify(model, message);
      const { score } = (model.scorers[channel] ?? model.scorers.sms)(message);
      expect({ verdict, probability, score }, message.text).toEqual({
        verdict: results[at].verdict,
        probability: expect.closeTo(results[at].probability, 5),
        score: expect.closeTo(results[at].score, 5),
      });
    }
  });

  it("left a report that opens with nothing lost", () => {
    const stored = releaseJson(release, "report.json.gz");
    expect(parseReport(stored)).toMatchObject({ ...stored, model: models.scamcheck.id });
  });
});
