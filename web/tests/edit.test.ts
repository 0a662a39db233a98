import { expect, POND, test } from "./playground";

test.beforeEach(async ({ app }) => {
  await app.openPond();
  await app.click("Edit");
});

/** Puts the cursor on a new line below the one that has `text`. */
async function below(app, text) {
  await app.editor.locator(".cm-line", { hasText: text }).click();
  await app.press("End", "Enter");
}

test("a fault is underlined, and the last odds stay, marked as stale", async ({ app, page }) => {
  await expect(app.odds).toHaveAttribute("aria-busy", "false");
  const before = await app.chance.innerText();
  await below(app, 'glyph = "f"');
  await page.keyboard.insertText('name = "é🐸"\ncolour = "gren"');
  await expect(page.locator(".cm-lintRange-error")).toHaveText('"gren"');
  await expect(page.locator(".notes")).toContainText(/line 24: there is no colour gren.*green/s);
  await expect(app.odds).toContainText("Stale");
  await expect(app.chance).toHaveText(before);

  await app.press("ControlOrMeta+z");
  await expect(page.locator(".notes")).toHaveText("No faults");
  await expect(app.odds).not.toContainText("Stale");
});

test("keys and expressions are coloured, completed and explained", async ({ app, page }) => {
  const colourOf = (text) =>
    app.editor
      .getByText(text, { exact: true })
      .first()
      .evaluate((it) => getComputedStyle(it).color);
  const colours = await Promise.all(["peck", "0.2", "[params]", '"The Pond"'].map(colourOf));
  expect(new Set(colours).size).toBe(4);

  await below(app, 'glyph = "f"');
  await page.keyboard.type("tur");
  await page.getByRole("option", { name: "turn", exact: true }).click();
  await page.keyboard.type(" = { wan");
  await page.getByRole("option", { name: "wander" }).click();
  await page.keyboard.type(' = "any", if = "besi');
  await page.getByRole("option", { name: /^beside/ }).click();
  await expect(page.locator(".help")).toContainText(/^beside\(/);
  await page.keyboard.type("(her");
  await page.getByRole("option", { name: /^heron/ }).click();
  await page.keyboard.type(")");
  await expect(app.editor).toContainText('turn = { wander = "any", if = "beside(heron)"}');
  await expect(page.locator(".notes")).not.toContainText("Fault");
});

test("painting changes the map, and nothing else in the text", async ({ app }) => {
  await app.click("lily");
  await app.drag([2, 4], [2, 5]);
  await app.click("reeds");
  await app.button("floor, row 1, column 2").press("Enter");
  await app.click("Add a row");
  await expect(app.button("reeds, row 4, column 3")).toBeAttached();
  await expect(app.editor).toContainText('"...%%"');
  const { text, path } = await app.savedQuest();
  expect(text).toBe(POND.replace('"f...%"\n"..h.."', '"f"..%"\n"..h%%"\n"...%%"'));
  await app.expectOddsOf([path, "--seed", "1"]);
  await app.click("Undo");
  await expect(app.editor).not.toContainText('"...%%"');
});

test("the odds follow a slider, a field and the seed", async ({ app, page }) => {
  const { path } = await app.savedQuest();
  await page.getByRole("slider", { name: "peck" }).fill("50");
  await expect(app.field("peck")).toHaveValue("0.5");
  await page.locator("summary", { hasText: "frog" }).click();
  await app.field(/frog\. ?health/).fill("1d4");
  await app.field("Seed").fill("18446744073709551615");
  const settings = ["--set", "peck=0.5", "--set", "frog.health=1d4"];
  await app.expectOddsOf([path, ...settings, "--seed", "18446744073709551615"]);

  // A slider keeps within the range that the quest allows, and a field says why.
  await expect(page.getByRole("slider", { name: "leap" })).toHaveAttribute("max", "2");
  await app.field("leap").fill("9");
  await expect(page.locator(".notes")).toContainText("leap must be a number that is 3 or less");
  await app.click("Reset leap to 2");

  // A value that is written in the text takes the place of the slider's.
  await app.editor.locator(".cm-line", { hasText: "peck = 0.2" }).click();
  await app.press("End", "5");
  await expect(app.field("peck")).toHaveValue("0.25");
});
