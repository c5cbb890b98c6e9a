import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import type { AxeResults } from "axe-core";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

/** The headless shell comes first: it opens a page in a fraction of the time, having no window to draw. */
const BROWSER_NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export const PHONE = { width: 375, height: 740 };
export const DESKTOP = { width: 1280, height: 900 };

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env.CHROMIUM ??
    BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  if (!found) throw new Error("The browser tests need Chromium: put it on PATH, or set CHROMIUM to its path.");
  return found;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-background-networking"] });
}

export interface PageOptions extends BrowserContextOptions {
  /** Console errors that the test provokes, such as /status of 401/. */
  expectedErrors?: RegExp;
  /** Runs before the address is loaded. */
  prepare?(page: Page): Promise<unknown>;
}

export type OpenPage = (url: string, options?: PageOptions) => Promise<Page>;

/**
 * Call once at the top of a test file. Each page opens in a fresh profile and closes after its test, which fails on
 * a console error, an uncaught exception or a request to another origin. Such a request is never sent.
 */
export function useBrowser(): OpenPage {
  let browser: Browser;
  const problems: string[] = [];

  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(problems.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async (url, { expectedErrors, prepare, ...options } = {}) => {
    const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(30_000);
    const { origin } = new URL(url);
    await context.route(
      (address) => address.origin !== origin,
      (route) => {
        problems.push(`Third-party request: ${route.request().url()}`);
        return route.abort();
      },
    );
    context.on("weberror", (failure) => problems.push(`Uncaught: ${failure.error().message}`));
    context.on("console", (message) => {
      if (message.type() !== "error" || expectedErrors?.test(message.text())) return;
      problems.push(`Console: ${message.text()} (${message.location().url})`);
    });
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}

/** Fails on any axe violation in the page as it now stands. */
export async function expectAccessible(page: Page): Promise<void> {
  // Loading axe takes longer than running it, so a page keeps it.
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  const violations = await page.evaluate<AxeResults["violations"]>(
    "axe.run({ preload: false, resultTypes: ['violations'] }).then(({ violations }) => violations)",
  );
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
}

/** Fails if the page is wider than its window. */
export async function expectNoSidewaysScroll(page: Page): Promise<void> {
  expect(await page.evaluate("document.documentElement.scrollWidth - window.innerWidth")).toBeLessThanOrEqual(0);
}
