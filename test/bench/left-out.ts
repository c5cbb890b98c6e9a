// How the SMS part treats each public source when weights, calibration and thresholds are all fitted without it.
import { readPublicSms } from "../../shared/cli/shipped/sms-data.ts";
import { normalisedText, removeDuplicates } from "../../shared/src/evaluation/duplicates.ts";
import { judge } from "../../shared/src/evaluation/evaluate.ts";
import { LABELS } from "../../shared/src/message.ts";
import { folderArguments, printHeader, printRow, rates, refit, shippedSmsData } from "../support/studies.ts";

const [publicFolder] = folderArguments("the public files' folder");
const data = await shippedSmsData(publicFolder);
const published = await readPublicSms(publicFolder);

printHeader(["Source left out", "Label", "Messages", "`scam` / warned, %"]);
for (const source of ["india-inbox", "india-promotions", "philippines", "smishx"]) {
  const unseen = removeDuplicates(published.filter((example) => example.source === source)).examples;
  const texts = new Set(unseen.map(({ text }) => normalisedText(text)));
  const { model } = refit(data.filter(({ text }) => !texts.has(normalisedText(text))));
  for (const label of LABELS) {
    const examples = unseen.filter((example) => example.label === label);
    if (examples.length > 0) printRow([source, label, examples.length, rates(judge(model, examples))]);
  }
}
