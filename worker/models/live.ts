import { ScamcheckError } from "../../shared/src/errors.ts";
import { decodeModelWith } from "../../shared/src/model/load.ts";
import type { Model } from "../../shared/src/model/file/types.ts";
import type { Env } from "../platform/env.ts";
import { cached, type Cached } from "../platform/cache.ts";
import { withThresholdsOf, type Overlap } from "./overlap.ts";

/** Stands in for an id, so that "the shipped model" follows upgrades of Scamcheck. */
export const SHIPPED = "shipped";
const POINTER_KEY = "live";
const SHORTEST_KV_CACHE_SECONDS = 30;

export const modelKey = (id: string): string => `model:${id}`;

export interface ModelEnv extends Env {
  model: Cached<Model | null>;
}

/** Throws if the promoted model cannot be read. */
export async function readLive(env: Env, previous: Model | null, shipped: Model | null): Promise<Model | null> {
  const { value, metadata } = await env.MODELS.getWithMetadata<Overlap>(POINTER_KEY, {
    cacheTtl: SHORTEST_KV_CACHE_SECONDS,
  });
  const id = value ?? SHIPPED;
  if (id === SHIPPED) return shipped;
  if (id === previous?.id) return previous;
  const base = shipped && metadata?.base === shipped.id ? shipped : undefined;
  if (base && metadata?.thresholds) return withThresholdsOf(metadata, base, id);
  const file = await env.MODELS.get(modelKey(id), { type: "arrayBuffer", cacheTtl: SHORTEST_KV_CACHE_SECONDS });
  if (!file) throw new Error(`model ${id} has not arrived`);
  const model = decodeModelWith(file, base?.lookups);
  if (model.id !== id) throw new Error(`the file stored as ${id} is model ${model.id}`);
  return model;
}

export function modelCache(shipped: Model | null): ModelEnv["model"] {
  return cached("the live model", shipped, (env, previous) => readLive(env, previous, shipped));
}

export const noModel = (): ScamcheckError =>
  new ScamcheckError("model-unavailable", "No usable model is loaded, so nothing can be checked.");

/** The promoted model or, while that cannot be read, the last good one. Throws `model-unavailable` with none. */
export async function liveModel(env: ModelEnv): Promise<Model> {
  const model = await env.model.get(env);
  if (!model) throw noModel();
  return model;
}

export async function pointAt(env: ModelEnv, id: string, overlap?: Overlap): Promise<void> {
  await env.MODELS.put(POINTER_KEY, id, { metadata: overlap });
  env.model.invalidate();
}
