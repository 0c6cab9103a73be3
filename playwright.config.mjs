import { launchOptions } from "./tests/support/chromium.mjs";

export default {
  testDir: "tests/browser",
  reporter: "list",
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  use: { launchOptions, viewport: { width: 1280, height: 800 }, actionTimeout: 15_000 },
};
