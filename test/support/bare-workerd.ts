// Runs a bundle in a workerd process that holds nothing else, so that the process's CPU time is the Worker's. Linux only.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { Miniflare } from "miniflare";
import { PACKAGE_ROOT } from "../../shared/cli/paths.ts";
import { importWrangler, runWrangler } from "../../shared/cli/worker/wrangler.ts";

export const COMPATIBILITY_DATE = "2026-04-26";
export const ADMIN_TOKEN = "bench";
export const TWILIO_AUTH_TOKEN = "bench";
const WORKERD: string = createRequire(import.meta.url)("workerd").default;
const MODULE_TYPES: Record<string, string> = { js: "esModule", bin: "data", json: "text", wasm: "wasm" };

/** Answers the HTTP that workerd's KV and D1 bindings speak, from Miniflare's simulators. */
const STORAGE = `export default { async fetch(request, { MODELS, DB }) {
  const { hostname, pathname } = new URL(request.url);
  if (hostname === "d1") {
    const queries = [await request.json()].flat();
    return Response.json(await DB.batch(queries.map(({ sql, params }) => DB.prepare(sql).bind(...params))));
  }
  const key = decodeURIComponent(pathname.slice(1));
  if (request.method === "PUT") {
    const metadata = JSON.parse(request.headers.get("CF-KV-Metadata"));
    return new Response(await MODELS.put(key, await request.arrayBuffer(), { metadata }));
  }
  const { value, metadata } = await MODELS.getWithMetadata(key, "arrayBuffer");
  return new Response(value, { status: value ? 200 : 404, headers: { "CF-KV-Metadata": JSON.stringify(metadata) } });
} };`;

/** Bundles the Worker into `folder`, as a deploy would. */
export async function buildWorker(folder: string): Promise<string> {
  const config = join(PACKAGE_ROOT, "wrangler.toml");
  const built = await runWrangler(["deploy", "--dry-run", "--outdir", folder, "--config", config]);
  if (!built.ok) throw new Error(built.stderr);
  console.log(/Total Upload.*/.exec(built.stdout)![0]);
  return folder;
}

export async function migrate(runtime: Miniflare): Promise<void> {
  const { unstable_splitSqlQuery: splitSql } = await importWrangler();
  const db = await runtime.getD1Database("DB");
  const migrations = join(PACKAGE_ROOT, "worker/migrations");
  const sql = readdirSync(migrations).flatMap((name) => splitSql(readFileSync(join(migrations, name), "utf8")));
  await db.batch(sql.map((statement) => db.prepare(statement)));
}

/** KV and D1, in a process of their own. */
export async function startStorage(): Promise<Miniflare> {
  const storage = new Miniflare({
    script: STORAGE,
    modules: true,
    compatibilityDate: COMPATIBILITY_DATE,
    cf: false,
    kvNamespaces: ["MODELS"],
    d1Databases: ["DB"],
  });
  await migrate(storage);
  return storage;
}

export interface BareOptions {
  storage: Miniflare;
  /** Copies of the Worker, each in its own isolate on its own port. */
  isolates?: number;
  flushSeconds?: number;
}

export interface BareWorkerd {
  origins: string[];
  /** CPU time so far of the thread that runs JavaScript and HTTP. */
  milliseconds(): number;
  stop(): Promise<void>;
}

async function configOf(folder: string, { storage, isolates = 1, flushSeconds = 20 }: BareOptions): Promise<string> {
  const files = ["index.js", ...readdirSync(folder).filter((name) => /\.(?:bin|json|wasm)$/.test(name))];
  const modules = files.map((name) => `(name = "${name}", ${MODULE_TYPES[name.split(".").at(-1)!]} = embed "${name}")`);
  const names = Array.from({ length: isolates }, (_, at) => `copy${at}`);
  return `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [
        (name = "storage", external = (address = "${(await storage.ready).host}", http = ())),
        ${names.map((name) => `(name = "${name}", worker = .worker)`)}],
      sockets = [${names.map((name) => `(name = "${name}", address = "127.0.0.1:0", http = (), service = "${name}")`)}],
      extensions = [(modules = [(name = "bench:limiter", internal = true,
        esModule = "export default () => ({ limit: async () => ({ success: true }) });")])]);
    const worker :Workerd.Worker = (
      compatibilityDate = "${COMPATIBILITY_DATE}",
      modules = [${modules}],
      bindings = [
        (name = "ADMIN_TOKEN", text = "${ADMIN_TOKEN}"),
        (name = "TWILIO_AUTH_TOKEN", text = "${TWILIO_AUTH_TOKEN}"),
        (name = "FLUSH_SECONDS", text = "${flushSeconds}"),
        (name = "MODELS", kvNamespace = "storage"),
        (name = "LIMITER", wrapped = (moduleName = "bench:limiter")),
        (name = "DB", wrapped = (moduleName = "cloudflare-internal:d1-api",
          innerBindings = [(name = "fetcher", service = "storage")]))]);`;
}

/** Serves the index.js in `folder`, with the model and report beside it. */
export async function startBare(folder: string, options: BareOptions): Promise<BareWorkerd> {
  const config = join(folder, "config.capnp");
  writeFileSync(config, await configOf(folder, options));
  const child = spawn(WORKERD, ["serve", config, "--control-fd=3"], {
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  const exited = once(child, "exit");
  const origins: string[] = [];
  for await (const line of createInterface(child.stdio[3] as Readable)) {
    if (origins.push(`http://127.0.0.1:${JSON.parse(line).port}`) === (options.isolates ?? 1)) break;
  }
  if (origins.length === 0) throw new Error("workerd did not start.");
  return {
    origins,
    milliseconds: () => Number(readFileSync(`/proc/${child.pid}/schedstat`, "utf8").split(" ")[0]) / 1e6,
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
