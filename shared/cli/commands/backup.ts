import type { Command } from "commander";
import { openBackup, type Totals } from "../backup/file.ts";
import { backUp, restore, type RestoreOptions } from "../backup/transfer.ts";
import { deploymentAt, URL_OPTION } from "../manage/deployment.ts";
import { counted, note, printable } from "../output/terminal.ts";

const totalsText = ({ rows, values }: Totals): string =>
  `${counted(rows, "row")} and ${counted(values, "stored file")}`;

async function backUpAndReport({ url, out }: { url: string; out: string }): Promise<void> {
  const saved = await backUp(deploymentAt(url), out);
  console.log(printable(`Saved ${totalsText(saved)} to ${out}.`));
  const needed = saved.header.hashKey.isSetting ? " A restore needs the same HASH_KEY." : "";
  note(`It can hold private messages. Settings such as ADMIN_TOKEN are not in it.${needed}`);
}

async function restoreAndReport(path: string, { url, ...options }: RestoreOptions & { url: string }): Promise<void> {
  const deployment = deploymentAt(url);
  const backup = await openBackup(path);
  await restore(deployment, backup, options);
  console.log(`Restored ${totalsText(backup)} from ${backup.header.created}. They apply within a minute.`);
}

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("Save all of a deployment's data to one private file")
    .requiredOption(...URL_OPTION)
    .requiredOption("--out <file>", "where to save it")
    .action(backUpAndReport);
  program
    .command("restore")
    .description("Load a backup into a deployment; run it again if it is interrupted")
    .argument("<file>", "the backup")
    .requiredOption(...URL_OPTION)
    .option("--force", "replace the data that the deployment already holds")
    .option("--ignore-hash-key", "go on although HASH_KEY differs, which unlinks logged senders and opt-outs")
    .action(restoreAndReport);
}
