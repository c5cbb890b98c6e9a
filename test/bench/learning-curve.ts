// How the SMS part improves with the size of our own corpus. Prints a table and draws docs/images/learning-curve.svg.
import { writeFile } from "node:fs/promises";
import { OWN_SOURCE } from "../../shared/cli/shipped/sms-data.ts";
import { judge } from "../../shared/src/evaluation/evaluate.ts";
import { seededRandom, shuffle } from "../../shared/src/random.ts";
import {
  folderArguments,
  labelledSets,
  printHeader,
  printRow,
  rankingError,
  refit,
  shippedSmsData,
} from "../support/studies.ts";

const SHARES = [1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1];
const SEEDS = [1, 2, 3];

function chart(points) {
  const [least, most] = [points[0].size, points.at(-1).size];
  const top = Math.ceil(Math.max(...points.map(({ error }) => error)));
  const x = (size) => (70 + (520 * Math.log(size / least)) / Math.log(most / least)).toFixed(0);
  const y = (error) => (250 - (210 * error) / top).toFixed(0);
  const marks = points.map(
    ({ size, error }) =>
      `<circle cx="${x(size)}" cy="${y(error)}" r="4" fill="#1d4ed8"/><text x="${x(size)}" y="${y(error) - 10}">${error.toFixed(2)}</text>` +
      `<text x="${x(size)}" y="268" font-size="10">${size.toLocaleString("en")}</text>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 300" font-family="sans-serif" font-size="12" text-anchor="middle">
<rect width="640" height="300" fill="#fff"/><path d="M45 30V250H620" fill="none" stroke="#666"/>
<text x="330" y="290">Messages of our own corpus in training (log scale)</text>
<text transform="translate(25 140) rotate(-90)">Ranking error, % (lower is better)</text>
<polyline points="${points.map(({ size, error }) => `${x(size)},${y(error)}`).join(" ")}" fill="none" stroke="#1d4ed8" stroke-width="2"/>
${marks.join("\n")}
</svg>\n`;
}

const [publicFolder, setsFolder] = folderArguments("the public files' folder", "a folder of labelled sets");
const data = await shippedSmsData(publicFolder);
const own = data.filter(({ source }) => source.startsWith(OWN_SOURCE));
const others = data.filter(({ source }) => !source.startsWith(OWN_SOURCE));
const real = Object.values(await labelledSets(setsFolder)).flat();

printHeader(["Own messages", "Ranking error"]);
const points = SHARES.map((share) => {
  const size = Math.round(share * own.length);
  const errors = SEEDS.map((seed) => {
    const some = shuffle([...own], seededRandom(seed)).slice(0, size);
    return rankingError(judge(refit([...some, ...others], { seed }).model, real));
  });
  const error = errors.reduce((sum, each) => sum + each) / SEEDS.length;
  printRow([size, error.toFixed(2)]);
  return { size, error };
});
await writeFile(new URL("../../docs/images/learning-curve.svg", import.meta.url), chart(points));
