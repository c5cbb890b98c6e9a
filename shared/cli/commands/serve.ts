import type { Command } from "commander";
import { wholeNumber } from "../numbers.ts";
import { startLocalWorker } from "../worker/local.ts";
import { randomToken, readLocalSettings, signInLink } from "../worker/settings.ts";

interface ServeOptions {
  port: number;
  state: string;
  rateLimit?: number;
}

async function serve(options: ServeOptions): Promise<void> {
  const settings = readLocalSettings();
  const token = settings.ADMIN_TOKEN ?? randomToken();
  const worker = await startLocalWorker({ ...options, vars: { ...settings, ADMIN_TOKEN: token } });
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => void worker.stop().finally(() => process.exit()));
  }
  console.log(`Checker: ${worker.url}/`);
  console.log(`Admin:   ${settings.ADMIN_TOKEN ? `${worker.url}/admin` : signInLink(worker.url, token)}`);
  if (!settings.ADMIN_TOKEN)
    console.error("That admin token lasts until the server stops; set ADMIN_TOKEN to keep one.");
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("Run the checker, the admin pages and the API on this machine")
    .option("--port <number>", "port on 127.0.0.1; 0 picks a free one", wholeNumber(0, 65_535), 8787)
    .option("--state <folder>", "where models, feedback, rules and unsent texts are kept", ".wrangler/scamcheck")
    .option("--rate-limit <number>", "requests a minute allowed without an API key", wholeNumber(1, 1e9))
    .action(serve);
}
