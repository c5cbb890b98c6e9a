import { setTimeout as sleep } from "node:timers/promises";

const CRON_INTERVAL_MS = 60_000;
const RETRY_INTERVAL_MS = 2_000;

/** Stands in for Cloudflare's cron and for the queue's retries, through the admin API, until `signal` aborts. */
export async function runSchedule(url: string, token: string, signal: AbortSignal): Promise<void> {
  async function call(path: string): Promise<{ sent?: number }> {
    try {
      const headers = { Authorization: `Bearer ${token}` };
      const response = await fetch(`${url}/api/v1/admin${path}`, { method: "POST", headers });
      return JSON.parse((await response.text()) || "{}") as { sent?: number };
    } catch {
      // The Worker logs its own failures, and the next turn tries again.
      return {};
    }
  }

  let lastCron = -Infinity;
  while (!signal.aborted) {
    if (performance.now() - lastCron >= CRON_INTERVAL_MS) {
      lastCron = performance.now();
      await call("/cron");
    }
    const { sent } = await call("/forwarding/send");
    if (!sent) await sleep(RETRY_INTERVAL_MS, undefined, { signal }).catch(() => {});
  }
}
