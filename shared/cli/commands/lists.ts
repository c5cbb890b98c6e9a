import { InvalidArgumentError, type Command } from "commander";
import {
  DEFAULT_STALE_HOURS,
  listNameSchema,
  type BlockList,
  type BlockLists,
  type ListVersion,
} from "../../src/api/lists.ts";
import { ScamcheckError } from "../../src/errors.ts";
import { utcMinute } from "../../src/wording.ts";
import { compileList, HOW_TO_BLOCK } from "../lists/compile.ts";
import { nameOfSource, withSource } from "../lists/source.ts";
import { ask, deploymentAt, send, URL_OPTION, withJson, type Deployment } from "../manage/deployment.ts";
import { loadModel } from "../model-file.ts";
import { wholeNumber } from "../numbers.ts";
import { counted, jsonLine, printable, table } from "../output/terminal.ts";

interface Flags {
  url?: string;
  json?: boolean;
  header?: [string, string][];
  staleAfter?: number;
}

const UPLOADED_TOGETHER = 4;

function parseName(text: string): string {
  const name = listNameSchema.safeParse(text).data;
  if (!name) throw new InvalidArgumentError("It must be up to 40 letters, digits, dots and dashes.");
  return name;
}

function parseHeader(text: string, before: [string, string][] = []): [string, string][] {
  const [, name, value] = /^([\w-]+): *(.+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('It must be a name and a value, as in "Auth-Key: 1234".');
  return [...before, [name, value!]];
}

/** `--url` and `--json` may stand before or after the subcommand. */
function targetOf(command: Command): Flags & { deployment: Deployment } {
  const flags = command.optsWithGlobals<Flags>();
  if (!flags.url) throw new ScamcheckError("usage", "Give the deployment's address with --url.");
  return { ...flags, deployment: deploymentAt(flags.url) };
}

const entryCount = (count: number): string => counted(count, "entry", "entries");

async function addList(name: string, source: string, _flags: Flags, command: Command): Promise<void> {
  const { deployment, header = [], staleAfter, json } = targetOf(command);
  const { lists } = await ask<BlockLists>(deployment, "/lists");
  const { lookups: knowledge } = await loadModel();
  const { files, leftOut, ...compiled } = await withSource(source, header, (file) => compileList(file, knowledge));
  const before = lists.find((list) => list.name === name);
  // An error message in plain text can hold an address or two.
  if (before && compiled.entries <= compiled.unreadable && compiled.entries < before.entries / 10) {
    const found = `${entryCount(compiled.entries)} and ${counted(compiled.unreadable, "unreadable line")}`;
    throw new ScamcheckError("file-unreadable", `It has only ${found}, so it seems broken. Nothing was changed.`);
  }
  const toUpload = lists.some(({ version }) => version === compiled.version) ? [] : files;
  for (let first = 0; first < toUpload.length; first += UPLOADED_TOGETHER) {
    const group = toUpload.slice(first, first + UPLOADED_TOGETHER);
    await Promise.all(
      group.map((body, at) =>
        send(deployment, `/lists/files/${compiled.version}/${first + at}`, { method: "PUT", body }),
      ),
    );
  }
  const staleHours = staleAfter ?? before?.staleHours ?? DEFAULT_STALE_HOURS;
  const list: ListVersion = { ...compiled, source: nameOfSource(source), staleHours };
  const saved = await ask<BlockList>(deployment, `/lists/${name}`, withJson(list, "PUT"));
  if (json) return console.log(jsonLine({ ...saved, leftOut }));

  const done = !before ? "Added" : before.version === list.version ? "No change to" : "Replaced";
  console.log(`${done} the list ${name}: ${entryCount(list.entries)}.`);
  if (list.unreadable > 0) console.log(`Skipped ${counted(list.unreadable, "line")} that could not be read.`);
  if (list.protected > 0) {
    console.log(
      `Skipped ${entryCount(list.protected)} that would block a well-known site or a shared host. ${HOW_TO_BLOCK}`,
    );
    for (const entry of leftOut) console.log(`  ${printable(entry)}`);
  }
}

async function removeList(name: string, _flags: Flags, command: Command): Promise<void> {
  const { deployment, json } = targetOf(command);
  const left = await ask(deployment, `/lists/${name}`, { method: "DELETE" });
  console.log(json ? jsonLine(left) : `Removed the list ${name}.`);
}

async function showLists(_flags: Flags, command: Command): Promise<void> {
  const { deployment, json } = targetOf(command);
  const { lists } = await ask<BlockLists>(deployment, "/lists");
  if (json) return console.log(jsonLine({ lists }));
  const rows = lists.map((list) => [
    list.name,
    list.source,
    `${utcMinute(list.updated)}${list.stale ? " (stale)" : ""}`,
    ...[list.entries, list.unreadable + list.protected].map((count) => count.toLocaleString("en")),
  ]);
  const heading = ["List", "From", "Loaded (UTC)", "Entries", "Skipped"];
  console.log(rows.length > 0 ? table([heading, ...rows], 3) : 'There are no lists; "scamcheck lists add" loads one.');
}

export function addListsCommand(program: Command): void {
  const lists = program
    .command("lists")
    .description("Show, load or remove block lists of links")
    .option(...URL_OPTION)
    .option("--json", "print JSON")
    .configureHelp({ showGlobalOptions: true })
    .action(showLists);
  lists
    .command("add")
    .description("Load a list, or replace the one of that name")
    .argument("<name>", "your name for the list", parseName)
    .argument(
      "<file-or-url>",
      "URLs, domains, a hosts file, Adblock rules, or URLhaus or PhishTank CSV; may be gzipped",
    )
    .option("--header <line>", 'sent with the download, as in "Auth-Key: 1234"', parseHeader)
    .option(
      "--stale-after <hours>",
      `alert if not loaded again by then; 0 is never (at first ${DEFAULT_STALE_HOURS})`,
      wholeNumber(0),
    )
    .action(addList);
  lists
    .command("remove")
    .description("Stop using a list")
    .argument("<name>", "as it is listed", parseName)
    .action(removeList);
}
