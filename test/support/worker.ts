// Helpers for tests that run inside workerd.
import { createExecutionContext, waitOnExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { vi } from "vitest";
import worker from "../../worker/index.ts";

export const ORIGIN = "https://checker.example";

/** Calls the Worker and waits for its background work. `overrides` replaces bindings and settings. */
export async function call(path: string, init: RequestInit = {}, overrides: object = {}): Promise<Response> {
  const ctx = createExecutionContext();
  const response = await worker.fetch(new Request(new URL(path, ORIGIN), init), { ...env, ...overrides }, ctx);
  await waitOnExecutionContext(ctx);
  return response;
}

export function postJson(body: unknown, headers: Record<string, string> = {}): RequestInit {
  return { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) };
}

/** Calls a path under /api/v1/admin with the token. */
export function callAdmin(path: string, init: RequestInit = {}, overrides: object = {}): Promise<Response> {
  const headers = { ...init.headers, Authorization: `Bearer ${env.ADMIN_TOKEN}` };
  return call(`/api/v1/admin${path}`, { ...init, headers }, overrides);
}

/** Moves the clock on, and leaves it standing there. A minute is enough for every cached value to be read again. */
export function passSeconds(seconds: number): void {
  vi.setSystemTime(Date.now() + seconds * 1000);
}

/** A KV, D1 or queue binding that fails on every use. */
export function brokenBinding(message = "D1_ERROR: down"): object {
  const fail = (): never => {
    throw new Error(message);
  };
  return new Proxy({}, { get: () => fail });
}
