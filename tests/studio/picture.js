/** @file Takes docs/images/studio.png again, in the middle of a drag. Run check.sh first, which builds the page. */

import { join } from "node:path";
import { Tab, launch } from "./browser.js";
import { ROOT } from "./support.js";

const browser = await launch("chromium");
try {
  const tab = await Tab.open(browser);
  await tab.page.setViewport({ width: 1440, height: 900 });
  await tab.settled();
  await tab.page.select("#curve-kind", "logistic");
  await tab.settled();
  await tab.pull(await tab.middleOf('[data-grip="range 0"] .tag'), 110, 0);
  await tab.release();
  await tab.page.evaluate(() => {
    studio.inspector.view.set({ agentId: 3 });
    studio.inspector.view.seek(101);
  });
  await tab.pull(await tab.middleOf('[data-grip="midpoint"]'), -70, 0);
  await tab.until(() => studio.session.effect);
  await tab.page.evaluate(() => Promise.all([studio.session.rescore(), studio.subject.refresh()]));
  await tab.page.evaluate(() => studio.inspector.drawn);
  await tab.page.screenshot({ path: join(ROOT, "docs/images/studio.png") });
} finally {
  await browser.close();
}
