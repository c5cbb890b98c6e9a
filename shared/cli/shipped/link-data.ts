import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import * as z from "zod/mini";
import type { LinkData } from "../../src/training/scamcheck/knowledge.ts";

/** Reads the public link lists. Their checksums are known, so their layout is too. */
export async function readLinkData(folder: string): Promise<LinkData> {
  const text = (name: string): Promise<string> => readFile(join(folder, "links", name), "utf8");
  const lines = async (name: string): Promise<string[]> =>
    (await text(name)).toLowerCase().split(/\s+/).filter(Boolean);
  const urls = parse<{ url: string; status: string }>(await text("hannousse.csv"), { columns: true });
  const urlsThatAre = (wanted: string): string[] =>
    urls.filter(({ status }) => status === wanted).map(({ url }) => url);
  return {
    ranked: parse(await text("tranco_top_50k.csv")).map(([, domain]) => domain!),
    phishing: [...(await lines("phishing-domains.txt")), ...urlsThatAre("phishing")],
    genuine: urlsThatAre("legitimate"),
    signInPages: Object.keys(z.record(z.string(), z.string()).parse(JSON.parse(await text("genuine-login-urls.json")))),
    shorteners: await lines("url_shorteners.txt"),
    freeHosts: [...(await lines("free_subdomain_hosts.txt")), ...(await lines("free_file_hosts.txt"))],
    riskyEndings: await lines("suspicious_tlds.txt"),
    bulkMailers: await lines("bulk_mailer_url_root_domains.txt"),
    freeMail: await lines("free_email_providers.txt"),
  };
}
