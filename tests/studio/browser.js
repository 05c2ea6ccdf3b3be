/** @file Headless Chromium or Firefox, and the things that a user does to the studio in it. */

import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { PAGE, folder } from "./support.js";

/** Generous, since no check may fail for being on a busy machine. */
const PATIENCE = Number(process.env.PATIENCE ?? 180000);
const DOWNLOADS = join(folder, "downloads");

/** @param {"chromium" | "firefox"} name */
export function launch(name) {
  mkdirSync(DOWNLOADS, { recursive: true });
  const shared = {
    defaultViewport: { width: 1280, height: 800 },
    timeout: PATIENCE,
    protocolTimeout: PATIENCE,
  };
  if (name === "firefox") {
    const extraPrefsFirefox = {
      "browser.download.dir": DOWNLOADS,
      "browser.download.folderList": 2,
      "browser.download.useDownloadDir": true,
      "browser.download.alwaysOpenPanel": false,
    };
    const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
    return puppeteer.launch({ ...shared, browser: "firefox", executablePath, extraPrefsFirefox });
  }
  // Chromium's sandbox does not start for root, as in a container.
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  return puppeteer.launch({
    ...shared,
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [...args, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    downloadBehavior: { policy: "allow", downloadPath: DOWNLOADS },
  });
}

export class Tab {
  /** Exceptions that the page did not catch. */
  errors = [];

  static async open(browser, address = pathToFileURL(PAGE).href) {
    const tab = new Tab();
    tab.page = await browser.newPage();
    tab.page.setDefaultTimeout(PATIENCE);
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    tab.page.on("dialog", (dialog) => dialog.accept());
    await tab.page.goto(address);
    await tab.started();
    return tab;
  }

  /** Also stops the playback, which would only cost time. */
  async started() {
    await this.until(
      () => window.studio || /cannot/.test(document.getElementById("splash-text")?.textContent),
    );
    this.playedAtStart = await this.page.evaluate(() => {
      if (!window.studio) throw new Error(document.getElementById("splash-text").textContent);
      const { playing } = studio.inspector.view;
      studio.inspector.view.set({ playing: false });
      return playing;
    });
    await this.settled();
  }

  until(condition, ...values) {
    return this.page.waitForFunction(condition, { polling: 50 }, ...values);
  }

  /** Waits until every edit has been raced, rescored, checked and drawn. */
  async settled() {
    await this.until(async () => {
      const { filing, inspector, session, subject } = studio;
      const isIdle = () => !filing.opening && !subject.gestures.active && !session.busy;
      if (!isIdle()) return false;
      // It is a frame that tells the panes which racer is chosen, so one comes before their work as well as after.
      await inspector.drawn;
      await Promise.all([session.rescore(), session.check(), subject.refresh()]);
      await inspector.drawn;
      return isIdle();
    });
  }

  /** Repeats some assertions until they hold, for what the page does a moment after a key or a click. */
  async eventually(assertions) {
    for (const end = Date.now() + PATIENCE; ; await sleep(50)) {
      try {
        return await assertions();
      } catch (error) {
        if (Date.now() > end) throw error;
      }
    }
  }

  async reload() {
    await this.until(() => studio.keeper.safe);
    await this.page.reload();
    await this.started();
  }

  async offer(...paths) {
    const input = await this.page.$("#file-input");
    await input.evaluate((element) => {
      window.offered = false;
      element.addEventListener("change", () => (window.offered = true), { once: true });
    });
    await input.uploadFile(...paths);
    await this.until(() => window.offered);
    await this.settled();
  }

  text(selector) {
    return this.page.evaluate((wanted) => {
      const element = document.querySelector(wanted);
      if (!element) throw new Error(`nothing matches ${wanted}`);
      return element.hidden ? "" : element.textContent;
    }, selector);
  }

  file(path) {
    return this.page.evaluate((wanted) => studio.session.workspace.docs.get(wanted)?.text, path);
  }

  get hash() {
    return this.text("#hash");
  }

  /** Of a handle, and in one step, since the plot may draw its parts afresh at any moment. */
  async middleOf(selector) {
    const find = (wanted) => {
      // The axis may change when the histogram's values come.
      if (!document.querySelector('.bin:not([height="0"])')) return undefined;
      const element = document.querySelector(wanted);
      element?.scrollIntoView({ block: "nearest" });
      const box = element?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    };
    return (await this.until(find, selector)).jsonValue();
  }

  /** In one step, for the same reason. */
  async focus(selector) {
    await this.until((wanted) => {
      document.querySelector(wanted)?.focus();
      return document.activeElement.matches(wanted);
    }, selector);
  }

  /** Presses and moves, and leaves the button down. */
  async pull([x, y], dx, dy) {
    const { mouse } = this.page;
    await mouse.move(Math.round(x), Math.round(y));
    await mouse.down();
    await mouse.move(Math.round(x + dx), Math.round(y + dy), { steps: 3 });
  }

  async release() {
    await this.page.mouse.up();
    await this.settled();
  }

  async press(key, ...modifiers) {
    const { keyboard } = this.page;
    for (const modifier of modifiers) await keyboard.down(modifier);
    await keyboard.press(key);
    for (const modifier of modifiers) await keyboard.up(modifier);
  }

  async choose(action, node) {
    await this.page.select("#action", action);
    if (node) await this.page.click(`.tree [title="${node}"]`);
    await this.settled();
  }

  /** Waits for a download, and takes it out of the way of the next. */
  async downloaded(name) {
    const path = join(DOWNLOADS, name);
    for (let waited = 0; !existsSync(path) || !readFileSync(path).length; waited += 50) {
      if (waited > PATIENCE) throw new Error(`${name} was not downloaded`);
      await sleep(50);
    }
    const bytes = readFileSync(path);
    rmSync(path);
    return bytes.toString();
  }
}
