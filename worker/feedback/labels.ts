import type { Label } from "../../shared/src/message.ts";
import type { Outline } from "../../shared/src/read/reading.ts";
import type { Fingerprint } from "../../shared/src/similarity/near-duplicates.ts";
import type { Env } from "../platform/env.ts";
import { cached, type Cached } from "../platform/cache.ts";
import { closest, signatureOf, unpackFingerprint } from "./similarity.ts";

/** Older labels still train the next model, but no longer decide verdicts by themselves. */
const MOST_LABELS_IN_FORCE = 2000;

interface Labels {
  revision: number;
  /** Newest first. */
  byAnchors: Map<string, { label: Label; fingerprint: Fingerprint }[]>;
}

const REBUILD = `
  UPDATE accepted_labels SET revision = revision + 1, entries = (
    SELECT coalesce(group_concat(anchors || ' ' || label || ' ' || fingerprint, char(10)), '')
    FROM (SELECT * FROM feedback WHERE status = 'accepted' ORDER BY reviewed DESC, id DESC LIMIT ?))`;

async function readLabels(env: Env, previous: Labels): Promise<Labels> {
  const [read] = await env.batch([
    env.DB.prepare("SELECT revision, entries FROM accepted_labels WHERE revision != ?").bind(previous.revision),
  ]);
  const changed = read!.results[0] as { revision: number; entries: string } | undefined;
  if (!changed) return previous;
  const byAnchors: Labels["byAnchors"] = new Map();
  for (const entry of changed.entries.split("\n").filter(Boolean)) {
    const [anchors, label, packed] = entry.split(" ") as [string, Label, string];
    if (!byAnchors.has(anchors)) byAnchors.set(anchors, []);
    byAnchors.get(anchors)!.push({ label, fingerprint: unpackFingerprint(packed) });
  }
  return { revision: changed.revision, byAnchors };
}

export interface LabelsEnv extends Env {
  labels: Cached<Labels>;
}

export const labelCache = (): LabelsEnv["labels"] =>
  cached<Labels>("accepted labels", { revision: -1, byAnchors: new Map() }, readLabels);

/** The label that the admin gave to a near-copy of a message. What was partly read may hide more, so no label clears it. */
export async function matchLabel(env: LabelsEnv, reading: Outline): Promise<Label | undefined> {
  const { byAnchors } = await env.labels.get(env);
  if (byAnchors.size === 0) return undefined;
  const { anchors, fingerprint } = await signatureOf(reading);
  const label = closest(fingerprint, byAnchors.get(anchors) ?? [])?.label;
  return label === "scam" || !reading.isPartlyRead ? label : undefined;
}

/** Runs statements that may change accepted labels, and brings those in force into step in the same transaction. Gives the rows of the first. */
export async function changeLabels<Row>(env: LabelsEnv, ...changes: D1PreparedStatement[]): Promise<Row[]> {
  const [changed] = await env.DB.batch<Row>([...changes, env.DB.prepare(REBUILD).bind(MOST_LABELS_IN_FORCE)]);
  env.labels.invalidate();
  return changed!.results;
}
