// Takes the README's picture.

import { expect, ROOT, test } from "./playground";

test.use({ viewport: { width: 1400, height: 790 }, colorScheme: "dark" });

test("picture", async ({ app, page }) => {
  await app.click("Plan", "Send to row 0, column 12", "Watch a game that it saves", "Pause");
  for (let step = 0; step < 11; step++) {
    await app.click("Step forward");
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  }
  await page.waitForTimeout(2000);
  await page.screenshot({ path: `${ROOT}/docs/playground.png` });
});
