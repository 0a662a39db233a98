import axe from "axe-core";
import { expect, test } from "./playground";

async function expectAccessible({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    axe.run({ resultTypes: ["violations"], preload: false }),
  );
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(found).toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth))
    .toBe(page.viewportSize().width);
}

const SCREENS = {
  "a laptop in the light": { colorScheme: "light" },
  "a phone in the dark": {
    colorScheme: "dark",
    viewport: { width: 360, height: 740 },
    hasTouch: true,
  },
};

for (const [name, screen] of Object.entries(SCREENS)) {
  test.describe(name, () => {
    test.use({ ...screen, reducedMotion: "reduce" });

    test("each tab passes axe, and fits the width", async ({ app }) => {
      await app.click("Plan", "Send to row 0, column 3");
      await expectAccessible(app);
      await app.click("Play");
      await app.play("Frozen Lake");
      await app.click("Hints");
      await expectAccessible(app);
      await app.click("Edit");
      await app.field("Seed").fill("2");
      await expectAccessible(app);
      await app.click("Measure");
      await expect(app.button("Download the report")).toBeVisible();
      await expectAccessible(app);
      await app.click("Share");
      await expectAccessible(app);
    });
  });
}

test.describe("by touch", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap moves, and paints", async ({ app, page }) => {
    await app.openPond();
    await expect(app.button("Hints")).toBeVisible();
    await page.touchscreen.tap(...(await app.pointOf(2, 2)));
    await expect(app.where).toContainText("frog is at row 2, column 2");
    await app.button("Edit").tap();
    await app.button("lily").tap();
    await page.touchscreen.tap(...(await app.pointOf(2, 1)));
    await expect(app.editor).toContainText('"%.h.."');
  });
});

test("the keyboard alone sends help, and shares the plan", async ({ app, page }) => {
  const tabTo = async (name) => {
    const hasFocus = () => app.button(name).evaluateAll(([it]) => it === document.activeElement);
    for (let presses = 0; !(await hasFocus()); presses++) {
      expect(presses).toBeLessThan(80);
      await app.press("Tab");
    }
    await app.press("Enter");
  };
  await tabTo("Plan");
  await tabTo("Send to row 0, column 0");
  await expect(page.locator(".orders")).toContainText("row 0, column 0");
  await tabTo("Share");
  await expect(app.field("Link")).toHaveValue(/#1\./);
  await app.press("Escape");
  await expect(app.button("Share")).toBeFocused();
});
