import type { Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect } from "vitest";
import { useBrowser, type PageOptions } from "./browser.ts";
import { startServer, type TestServer } from "./server.ts";

/** Markup and a link, which every page must show as plain text. */
export const MARKUP = '<b>Lunch</b> <img src="/x.png"> <a href="https://example.com/a">menu</a> https://example.com/b';

/** Call once at the top of a test file, for a server of its own and ways to use it. */
export function useAdmin() {
  const openPage = useBrowser();
  let server: TestServer;
  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server?.stop());

  async function call(path: string, content?: unknown) {
    const response = await fetch(`${server.url}/api/v1${path}`, {
      method: content ? "POST" : "GET",
      headers: {
        "Content-Type": "application/json",
        ...(path.startsWith("/admin") && { Authorization: `Bearer ${server.token}` }),
      },
      body: content ? JSON.stringify(content) : undefined,
    });
    expect(response.ok, await response.clone().text()).toBe(true);
    return response.json();
  }

  const openSignedOut = (hash: string = "", options?: PageOptions) => openPage(`${server.url}/admin${hash}`, options);

  async function open(section: string, options?: PageOptions) {
    const page = await openSignedOut(`#token=${server.token}`, options);
    await settled(page);
    await page.goto(`${server.url}/admin#/${section}`);
    await settled(page);
    return page;
  }

  return { server: () => server, call, open, openSignedOut };
}

/** Waits until the page has been drawn. */
export async function settled(page: Page): Promise<void> {
  await page.evaluate("new Promise((resolve) => requestAnimationFrame(resolve))");
  await page.locator('main > [aria-busy="false"]').waitFor();
}

export async function goTo(page: Page, section: string): Promise<void> {
  await page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name: section, exact: true }).click();
  await page.getByRole("heading", { level: 1, name: section }).waitFor();
  await settled(page);
}

export function statusSays(page: Page, text: string): Promise<void> {
  return page.getByRole("status").getByText(text).waitFor();
}

export function cardOf(page: Page, title: string): Locator {
  return page.getByRole("region", { name: title, exact: true });
}

/** The headline figure with this label. */
export function figureOf(within: Page | Locator, label: string): Promise<string | null> {
  return within.locator(`dt:text-is("${label}") + dd`).first().textContent();
}

/** The cells of a table's body, even while it is folded away. */
export function rowsOf(page: Page, caption: string): Promise<string[][]> {
  return page
    .locator(`[role="group"][aria-label="${caption}"] tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent.trim())));
}
