import { runTrainingJob, type Trained } from "../../shared/src/training/job.ts";

const TOPICS = "garden kettle railway violin harbour pencil blanket orchard lantern meadow".split(" ");

/** A tiny model, with its report, that knows only that messages with `word` are scams. */
export function tinyVersion(word: string): Trained {
  const examples = TOPICS.flatMap((first, at) =>
    TOPICS.slice(at + 1).flatMap((second) => [
      { text: `${first} ${word} ${second}`, label: "scam" as const, source: "test" },
      { text: `${second} lunch ${first}`, label: "genuine" as const, source: "test" },
    ]),
  );
  return runTrainingJob(examples, { methods: ["multinomial"], seed: 1 });
}

export function uploadForm(model: Uint8Array, report: unknown, note = ""): FormData {
  const form = new FormData();
  form.set("model", new Blob([model]), "model.bin");
  form.set("report", new Blob([JSON.stringify(report)]), "report.json");
  form.set("note", note);
  return form;
}
