import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();

export default defineConfig({
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 40_000 },
  // The page itself takes every core.
  workers: 1,
  use: {
    viewport: { width: 1366, height: 800 },
    actionTimeout: 40_000,
    launchOptions: { executablePath },
  },
  projects: [
    { name: "tests", testMatch: "tests/*.test.ts" },
    { name: "bench", testMatch: "tests/bench.ts", timeout: 900_000 },
    { name: "picture", testMatch: "tests/picture.ts" },
  ],
});
