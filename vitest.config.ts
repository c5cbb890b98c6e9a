import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      {
        test: { name: "node", include: ["test/{shared,cli}/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 120_000 },
      },
      "test/worker/vitest.config.ts",
      { test: { name: "browser", include: ["test/browser/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 120_000 } },
    ],
  },
});
