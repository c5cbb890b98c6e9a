import type { Command } from "commander";
import { deploy } from "../worker/deploy.ts";
import { signInLink } from "../worker/settings.ts";
import { runWrangler } from "../worker/wrangler.ts";

async function deployAndReport({ dryRun }: { dryRun?: boolean }): Promise<void> {
  // Not from .dev.vars: a token meant for local use must not open the public service.
  const chosenToken = process.env.ADMIN_TOKEN?.trim() || undefined;
  const { model, url, adminToken } = await deploy(runWrangler, { dryRun, adminToken: chosenToken });
  if (dryRun) return console.log(`The Worker builds, with shipped model ${model}. Nothing was created or uploaded.`);

  const madeToken = chosenToken ? undefined : adminToken;
  console.log(`Deployed, with shipped model ${model}.`);
  if (url) {
    console.log(`Checker: ${url}/`);
    console.log(`Admin:   ${madeToken ? signInLink(url, madeToken) : `${url}/admin`}`);
  }
  if (madeToken) console.log(`Keep this admin token; it cannot be shown again: ${madeToken}`);
  if (!adminToken) console.log("The admin token is unchanged.");
}

export function addDeployCommand(program: Command): void {
  program
    .command("deploy")
    .description("Deploy to your Cloudflare account, creating whatever is missing")
    .option("--dry-run", "only build the Worker; needs no account")
    .action(deployAndReport);
}
