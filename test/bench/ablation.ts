// What each group of features earns: the SMS part is refitted without it, on the same split, with several seeds.
import { disguiseMessage, DISGUISES } from "../../shared/src/evaluation/disguises.ts";
import { judge } from "../../shared/src/evaluation/evaluate.ts";
import { clustersOf, splitClusters } from "../../shared/src/evaluation/split.ts";
import {
  folderArguments,
  labelledSets,
  printHeader,
  printRow,
  rankingError,
  refit,
  shippedSmsData,
} from "../support/studies.ts";

const GROUPS = {
  Nothing: [],
  "All wording": ["wording:"],
  Words: ["words"],
  "Word pairs": ["pairs"],
  "Character runs": ["characters"],
  Concepts: ["concepts"],
  "Worst passage": ["wording:passage"],
  "Likeness to adverts": ["wording:advert"],
  "All link signals": ["link:", "host:", "ending:", "path:", "brand:link", "brand:other"],
  "Domain name": ["host:"],
  "Ending and path": ["ending:", "path:"],
  "Brand named": ["brand:"],
  "Requests and pressure": ["ask:", "press:", "lure:"],
  "Concepts, requests and pressure": ["concepts", "ask:", "press:", "lure:"],
  Layout: ["layout:"],
  "Signs of disguise": ["disguise:"],
  Sender: ["sender:"],
};
const SEEDS = [1, 2, 3];

const [publicFolder, setsFolder] = folderArguments("the public files' folder", "a folder of labelled sets");
const split = splitClusters(clustersOf(await shippedSmsData(publicFolder)), 0.2, 1);
const heldOut = split.test.flat();
const disguised = heldOut.map((example, at) =>
  example.label === "scam" ? disguiseMessage(example, DISGUISES[at % DISGUISES.length]) : example,
);
const tests = [heldOut, disguised, Object.values(await labelledSets(setsFolder)).flat()];

printHeader(["Left out", "Held-out part", "Same, scams disguised", "Labelled sets"]);
for (const [name, without] of Object.entries(GROUPS)) {
  const models = SEEDS.map((seed) => refit(split.train.flat(), { without, seed }).model);
  const mean = (examples) =>
    models.reduce((sum, model) => sum + rankingError(judge(model, examples)), 0) / SEEDS.length;
  printRow([name, ...tests.map((examples) => mean(examples).toFixed(2))]);
}
