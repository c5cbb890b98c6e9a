import { createRequire } from "node:module";
import { Command } from "commander";
import { addBackupCommands } from "./backup.ts";
import { addBuildModelCommand } from "./build-model.ts";
import { addCheckCommand } from "./check.ts";
import { addDeployCommand } from "./deploy.ts";
import { addEvaluateCommand } from "./evaluate.ts";
import { addExploreCommand } from "./explore.ts";
import { addListsCommand } from "./lists.ts";
import { addManageCommands } from "./manage.ts";
import { addServeCommand } from "./serve.ts";
import { addTrainCommand } from "./train.ts";
import { addWebhookCommand } from "./webhook.ts";

const { version } = createRequire(import.meta.url)("scamcheck/package.json") as { version: string };
const program = new Command("scamcheck")
  .description("Tells whether a message is a scam, why, and what to do.")
  .version(version, "--version");
for (const add of [
  addServeCommand,
  addCheckCommand,
  addTrainCommand,
  addEvaluateCommand,
  addExploreCommand,
  addManageCommands,
  addListsCommand,
  addBackupCommands,
  addWebhookCommand,
  addDeployCommand,
  addBuildModelCommand,
]) {
  add(program);
}

// A reader such as `head` may close the pipe early; that is not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}
