import type { KeysPage, Manifest, RestorePage, RestoreRequest, RowsPage } from "../../src/api/backup.ts";
import { ScamcheckError } from "../../src/errors.ts";
import { ask, send, withJson, type Deployment } from "../manage/deployment.ts";
import { FORMAT, writeBackup, type Backup, type Entry, type Header, type Totals } from "./file.ts";

export type RestoreOptions = Pick<RestoreRequest, "force" | "ignoreHashKey">;

const valuePath = (key: string): string => `/backup/value?${new URLSearchParams({ key })}`;

async function listKeys(deployment: Deployment): Promise<string[]> {
  const keys: string[] = [];
  for (let cursor: string | undefined = ""; cursor !== undefined;) {
    const page: KeysPage = await ask(deployment, `/backup/keys?${new URLSearchParams({ cursor })}`);
    keys.push(...page.keys);
    cursor = page.next;
  }
  return keys;
}

async function readValue(deployment: Deployment, key: string): Promise<string | undefined> {
  const response = await send(deployment, valuePath(key));
  return response.status === 204 ? undefined : Buffer.from(await response.arrayBuffer()).toString("base64");
}

/** Values come after rows: a file is stored before the row that names it, so none that is named can be missed. */
async function* download(deployment: Deployment, { tables }: Manifest): AsyncGenerator<Entry> {
  for (const { name: table } of tables) {
    let page: RowsPage | undefined;
    do {
      page = await ask<RowsPage>(deployment, "/backup/rows", withJson({ table, after: page?.next }));
      yield { table, rows: page.rows };
    } while (page.next);
  }
  for (const key of await listKeys(deployment)) {
    const base64 = await readValue(deployment, key);
    if (base64 !== undefined) yield { key, base64 };
  }
}

export async function backUp(deployment: Deployment, path: string): Promise<Totals & { header: Header }> {
  const manifest = await ask<Manifest>(deployment, "/backup");
  const header = { ...FORMAT, id: crypto.randomUUID(), created: new Date().toISOString(), ...manifest };
  return { header, ...(await writeBackup(path, header, download(deployment, manifest))) };
}

async function upload(deployment: Deployment, backup: Backup, pagesInPlace: number): Promise<void> {
  const { id, created, tables } = backup.header;
  const others = new Set(await listKeys(deployment));
  let page = 0;
  let previous: string | undefined;
  for await (const entry of backup.entries()) {
    if ("rows" in entry) {
      const table = tables.find(({ name }) => name === entry.table)!;
      const request: RestorePage = { id, page, table, isFirst: entry.table !== previous, rows: entry.rows };
      if (page++ >= pagesInPlace) await send(deployment, "/restore/rows", withJson(request));
      previous = entry.table;
    } else if ("key" in entry) {
      // The free plan allows a hundred times as many reads as writes.
      if (others.delete(entry.key) && (await readValue(deployment, entry.key)) === entry.base64) continue;
      await send(deployment, valuePath(entry.key), { method: "PUT", body: Buffer.from(entry.base64, "base64") });
    }
  }
  for (const key of others) await send(deployment, valuePath(key), { method: "DELETE" });
  await send(deployment, "/restore/finish", withJson({ id, created }));
}

export async function restore(deployment: Deployment, backup: Backup, options: RestoreOptions): Promise<void> {
  const request: RestoreRequest = { ...backup.header, ...options };
  const { pages } = await ask<{ pages: number }>(deployment, "/restore", withJson(request));
  await upload(deployment, backup, pages).catch((error: Error) => {
    throw new ScamcheckError(
      "server-failed",
      `${error.message} The restore is unfinished; the same command continues it.`,
    );
  });
}
