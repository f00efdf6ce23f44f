import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** Its path. @param {string} name */
export const programNamed = (name) => execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();

/** The Chromium that CHROMIUM names, or the one on the PATH. */
export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? programNamed("chromium");
  // The pages are files, so the browser has no host to look up.
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"] });
}

/**
 * Opens a hunt's page offline. `problems` gathers its errors, and its requests for anything but itself.
 * @param {import("playwright-core").Browser} browser
 * @param {{state: string}} hunt
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function openReport(browser, hunt, options = {}) {
  const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 800 }, ...options });
  page.setDefaultTimeout(60_000);
  const address = pathToFileURL(join(hunt.state, "report.html")).href;
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url().split(/[?#]/)[0] !== address && !request.url().startsWith("data:") && problems.push(request.url()));
  await page.goto(address);
  return { page, problems };
}
