/** @file What the page's checks share: the tool, a scratch folder and headless Chromium. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const KARTWIT = resolve(process.env.KARTWIT ?? join(ROOT, "build/kartwit"));
export const TRACK = join(ROOT, "examples/tracks/quarry.yaml");
export const folder = mkdtempSync(join(tmpdir(), "kartwit-page-"));

export function kartwit(...words) {
  return execFileSync(KARTWIT, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function readDump(name) {
  return readFileSync(join(folder, name), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function launch() {
  // Chromium's sandbox does not start for root, as in a container.
  const args = ["--disable-gpu", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];
  const defaultViewport = { width: 1440, height: 900 };
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args,
    defaultViewport,
    timeout: 120000,
  });
}

/** Waits until the page has drawn all that was asked of it. */
export async function ready(page) {
  await page.waitForFunction(
    () => document.body?.dataset.ready || document.querySelector("#error:not([hidden])"),
  );
}

export function addressOf(name, hash = "") {
  return pathToFileURL(join(folder, name)) + hash;
}
