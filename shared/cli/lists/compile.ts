import { createHash } from "node:crypto";
import { MOST_LIST_ENTRIES, type ListVersion } from "../../src/api/lists.ts";
import { tenancyOf } from "../../src/blocking/hosts.ts";
import { bareHost, isSiteName, pageOf } from "../../src/blocking/links.ts";
import { encodeList, exceptionFor } from "../../src/blocking/list-file.ts";
import { ScamcheckError } from "../../src/errors.ts";
import { parseAddress } from "../../src/read/links/address.ts";
import type { Knowledge } from "../../src/read/links/knowledge.ts";
import type { TextFile } from "../data/text-file.ts";
import { printable } from "../output/terminal.ts";
import { readList } from "./formats.ts";

export interface CompiledList extends Pick<ListVersion, "version" | "entries" | "unreadable" | "protected"> {
  files: Uint8Array<ArrayBuffer>[];
  /** All that were left out to protect a site. Sites are known by a short hash, so a few are here by mistake. */
  leftOut: string[];
}

const MOST_EXAMPLES = 5;
export const HOW_TO_BLOCK =
  "A little-known site can be mistaken for one; to block it, add a rule under Rules in /admin.";

/** Throws `file-unreadable` for what is plainly not a list, such as an error page. */
export async function compileList(file: TextFile, knowledge: Knowledge): Promise<CompiledList> {
  const found = new BigUint64Array(MOST_LIST_ENTRIES);
  const skipped = { unreadable: 0, protected: 0 };
  const leftOut = new Set<string>();
  let [count, blocks] = [0, 0];

  function add(name: string): void {
    if (count === MOST_LIST_ENTRIES) {
      throw new ScamcheckError(
        "data-too-large",
        `The list has more than the limit of ${count.toLocaleString("en")} entries.`,
      );
    }
    found[count++] = createHash("sha256").update(name).digest().readBigUInt64BE();
  }

  await readList(file, (listed) => {
    const address = listed && parseAddress(listed.address);
    if (!address || !isSiteName(address)) return void skipped.unreadable++;
    const [host, name] = [bareHost(address), pageOf(address)];
    if (listed.isException) return add(exceptionFor(name));
    // One page of a shared host is its author's alone, but any page of an established site may be in its own messages.
    const tenancy = tenancyOf(host, knowledge);
    if (tenancy === "established" || (tenancy === "shared" && name === host)) {
      skipped.protected++;
      leftOut.add(name);
      return;
    }
    blocks++;
    add(name);
  });

  const isWebPage = /^\s*<(?:!doctype|html|\?xml)/i.test(file.head);
  if (isWebPage || blocks === 0 || skipped.unreadable > 10 * blocks + 10) {
    const why = isWebPage
      ? "It is a web page, not a list"
      : `It has ${blocks} usable entries, ${skipped.unreadable} unreadable lines and ${skipped.protected} well-known or shared sites`;
    const examples = printable([...leftOut].slice(0, MOST_EXAMPLES).join(", "));
    const more = examples && !isWebPage ? `, such as ${examples}. ${HOW_TO_BLOCK}` : ".";
    throw new ScamcheckError("file-unreadable", `${why}${more} Nothing was changed.`);
  }
  const entries = found
    .subarray(0, count)
    .sort()
    .filter((entry, at, all) => entry !== all[at - 1]);
  const files = encodeList(entries);
  const version = files
    .reduce((hash, bytes) => hash.update(bytes), createHash("sha256"))
    .digest("hex")
    .slice(0, 16);
  return { version, entries: entries.length, files, ...skipped, leftOut: [...leftOut].sort() };
}
