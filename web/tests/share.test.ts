import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { ADDRESS, expect, FILE, Playground, POND, test } from "./playground";

async function expectDrafts(app, titles) {
  await app.click("Open");
  await expect(app.page.locator(".drafts b")).toHaveText(titles);
  await app.click("Close");
}

test("a link from a static host carries the quest, settings, orders and seed", async ({
  unopened: app,
}) => {
  const server = createServer((_, response) => response.end(readFileSync(FILE)));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    await app.go(`http://127.0.0.1:${server.address().port}/`);
    await app.field("spawn_chance").fill("0.9");
    await app.field("Seed").fill("77");
    await app.click("Plan", "Send to row 4, column 9");
    const link = await app.link();
    await app.page.evaluate(() => localStorage.clear());

    const friend = new Playground(await app.page.context().newPage());
    await app.page.close();
    await friend.go(link);
    await friend.click("Pause");
    await friend.expectOddsOf([
      "dragons-hollow",
      "--set",
      "spawn_chance=0.9",
      "--send",
      "1,4,9",
      "--seed",
      "77",
    ]);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});

test("a link and a draft of version 1 still open", async ({ unopened: app, page }) => {
  const { link, draft } = JSON.parse(readFileSync(`${import.meta.dirname}/stored-1.json`, "utf8"));
  await app.go(`${ADDRESS}#${link}`);
  await expect(app.title).toHaveText("The Pond");
  await expect(app.field("peck")).toHaveValue("0.5");
  await page.evaluate(
    (text) => localStorage.setItem("gridquest.draft.old", text),
    JSON.stringify(draft),
  );
  await app.click("Open", /^Old Pond/);
  await expect(app.field("Seed")).toHaveValue("8");
});

test("a copy opens on its quest, and a copy of that does too", async ({ app, page }) => {
  await app.openPond();
  for (const peck of ["0.7", "0.1"]) {
    await app.field("peck").fill(peck);
    await app.click("Share");
    const { path, text } = await app.download("Save a copy");
    expect(text.length).toBeLessThan(readFileSync(FILE).length + 5000);
    await page.evaluate(() => localStorage.clear());
    await page.goto("about:blank");
    await app.go(pathToFileURL(path).href);
    await expect(app.title).toHaveText("The Pond");
    await expect(app.field("peck")).toHaveValue(peck);
    await expect(app.chance).toBeVisible();
  }
});

test("a file from Windows opens, and is saved clean", async ({ app }) => {
  await app.open("pond.toml", Buffer.from(`\uFEFF${POND.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(app.title).toHaveText("The Pond");
  expect((await app.savedQuest()).text).toBe(POND);
});

test("a draft outlives a reload, an example and a link", async ({ app, page }) => {
  await app.openPond();
  const link = await app.link();
  await app.click("New");
  await app.editor.fill("title = 'Unfinished");
  await page.reload();
  await app.click("See the text");
  await expect(app.editor).toHaveText("title = 'Unfinished");

  await app.click("Taxi");
  await expect(app.title).toHaveText("Taxi");
  await page.goto(link);
  await expect(app.title).toHaveText("The Pond");
  await expectDrafts(app, ["The Troll's Gold", "The Pond"]);
  await app.click("Open", /^The Troll's Gold ./);
  await expect(app.editor).toHaveText("title = 'Unfinished");

  page.once("dialog", (dialog) => dialog.accept());
  await app.click("Open", "Delete The Pond", "Close");
  await expectDrafts(app, ["The Troll's Gold"]);
});

test("two tabs that change one draft each keep their own", async ({ app, context }) => {
  await app.openPond();
  const other = new Playground(await context.newPage());
  await other.go();
  await other.field("peck").fill("0.3");
  await app.click("Open");
  await expect(app.page.locator(".drafts")).toContainText("peck=0.3");
  await app.click("Close");
  await app.field("peck").fill("0.4");
  await app.click("Open");
  await expect(app.page.locator(".drafts .note")).toHaveText([/peck=0.4/, /peck=0.3/]);
});
