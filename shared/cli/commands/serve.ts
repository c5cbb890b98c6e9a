import type { Command } from "commander";
import { wholeNumber } from "../numbers.ts";
import { note } from "../output/terminal.ts";
import { startFront, type FrontOptions } from "../worker/front.ts";
import { LOOPBACK, startLocalWorker } from "../worker/local.ts";
import { scrub } from "../worker/scrub.ts";
import { randomToken, readLocalSettings, signInLink } from "../worker/settings.ts";
import { watchRuntime } from "../worker/watchdog.ts";

/** For what expires or is delivered. What an admin erases is scrubbed at once. */
const SCRUB_INTERVAL_MS = 3_600_000;

interface ServeOptions extends FrontOptions {
  state: string;
  rateLimit?: number;
}

async function serve(options: ServeOptions): Promise<void> {
  const settings = readLocalSettings();
  const token = settings.ADMIN_TOKEN ?? randomToken();
  const front = await startFront(options);
  let isRunning = false;
  const runtime = watchRuntime(() => {
    if (!isRunning) return;
    note("The Worker's runtime has stopped, so the server stops too.");
    process.exit(1);
  });
  const worker = await startLocalWorker({ ...options, vars: { ...settings, ADMIN_TOKEN: token } }).catch(
    (error: unknown) => {
      front.close();
      throw error;
    },
  );
  isRunning = true;

  const scrubState = (): void => scrub(options.state, runtime);
  front.open(worker.url, scrubState);
  scrubState();
  setInterval(scrubState, SCRUB_INTERVAL_MS);
  // Miniflare stops the runtime on SIGINT and SIGTERM, and then exits.
  process.on("exit", scrubState);
  console.log(`Checker: ${front.url}/`);
  console.log(`Admin:   ${settings.ADMIN_TOKEN ? `${front.url}/admin` : signInLink(front.url, token)}`);
  if (!settings.ADMIN_TOKEN)
    console.error("That admin token lasts until the server stops; set ADMIN_TOKEN to keep one.");
  if (!front.isLoopback) note("This is plain HTTP. Put a proxy with HTTPS before it, and add --trust-proxy.");
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("Run the checker, the admin pages and the API on this machine")
    .option(
      "--host <address>",
      "the address to listen on; 0.0.0.0 is every one",
      (host) => host.trim() || LOOPBACK,
      LOOPBACK,
    )
    .option("--port <number>", "0 picks a free one", wholeNumber(0, 65_535), 8787)
    .option("--trust-proxy", "take each caller's address from your proxy's X-Forwarded-For")
    .option("--state <folder>", "where models, feedback, rules and unsent texts are kept", ".wrangler/scamcheck")
    .option("--rate-limit <number>", "requests a minute allowed without an API key", wholeNumber(1, 1e9))
    .action(serve);
}
