import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const chromium = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

// The limits only end a test that hangs. Every wait is for a condition.
export default defineConfig({
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  forbidOnly: true,
  projects: [
    { name: "server", testDir: "tests/server" },
    {
      name: "browser",
      testDir: "tests/browser",
      use: {
        viewport: { width: 960, height: 600 },
        // Fewer pixels to draw in software.
        deviceScaleFactor: 0.5,
        launchOptions: {
          executablePath: process.env.MANIPLE_BROWSER ?? chromium,
          args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
        },
      },
    },
  ],
});
