import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { ADDRESS, expect, POND, test } from "./playground";

const HEADER = { name: "pond.toml", settings: [], orders: [], seed: "1" };
const packed = (text, header = HEADER) =>
  `1.${gzipSync(`${JSON.stringify(header)}\n${text}`).toString("base64url")}`;

test("a quest's text stays text, in the page, a report and a copy", async ({ app, page }) => {
  const title = "</script></title><!--<b id=loose>$& {{script}}";
  const text = POND.replace("The Pond", () => title).replace(
    'glyph = "f"',
    () => `glyph = "f"\nname = "${title}"`,
  );
  await app.open("<b id=loose>.toml", `story = "${title}"\n${text}`);
  await expect(app.log).toContainText(title);
  await app.click("Measure");
  await expect(app.report).toContainText("<b id=loose>$&");
  await app.click("Share");
  const { path } = await app.download("Save a copy");
  await expect(page.locator("#loose")).toHaveCount(0);

  await page.evaluate(() => localStorage.clear());
  await app.go(pathToFileURL(path).href);
  await expect(app.title).toHaveText(title);
  await expect(page.locator("#loose")).toHaveCount(0);
});

test("a bad link is named, and the draft stays open", async ({ app, page }) => {
  await app.openPond();
  await app.field("peck").fill("0.7");
  const good = packed(POND);
  const links = [
    [good.slice(0, -5), "cut short or damaged"],
    [good.slice(0, 1), "cut short or damaged"],
    [`${good.slice(0, 200)}AAAA${good.slice(204)}`, "cut short or damaged"],
    ["1.%%%", "cut short or damaged"],
    [packed(POND, { ...HEADER, orders: [{ turn: -1 }] }), "cut short or damaged"],
    [`2${good.slice(1)}`, "has version 2, so it needs a newer playground"],
    [packed("#".repeat((16 << 20) + 1)), "more than the limit of 16 MiB"],
    [packed(" ".repeat(200 << 20)), "more than the limit of 16 MiB"],
  ];
  for (const [link, message] of links) {
    await page.goto(`${ADDRESS}#${link}`);
    await expect(app.notice).toContainText(message);
    await app.click("Dismiss");
  }
  await page.reload();
  await expect(app.notice).toContainText("16 MiB");
  await expect(app.field("peck")).toHaveValue("0.7");

  // What mail does to a link is no damage.
  await page.goto(`${ADDRESS}#${good.slice(0, 70)}%0A${good.slice(70)}).`);
  await expect(app.field("peck")).toHaveValue("0.2");
});

test("a bad file is named, and the draft stays open", async ({ app }) => {
  await app.openPond();
  const files = [
    [Buffer.from("title = 'caf\xe9'", "latin1"), "save the file as UTF-8"],
    [Buffer.alloc(17 << 20, "#"), "larger than the limit of 16 MiB"],
    ['{"not": "a saved game"}\n', "bad was not opened"],
  ];
  for (const [contents, message] of files) {
    await app.open("bad", contents);
    await expect(app.notice).toContainText(message);
    await expect(app.title).toHaveText("The Pond");
  }
});

async function expectDraftInMemory(app, message) {
  await app.openPond();
  await app.field("peck").fill("0.7");
  await expect(app.page.getByRole("alert").filter({ hasText: message })).toBeVisible();
  await app.click("Taxi", "Open", /^The Pond/);
  await expect(app.field("peck")).toHaveValue("0.7");
}

test("with a full storage the draft is kept, and is stored once there is room", async ({
  app,
  page,
}) => {
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {}
    }
  });
  await expectDraftInMemory(app, "storage is full");
  await page.evaluate(() => localStorage.clear());
  await app.field("peck").fill("0.8");
  await expect(page.getByText("storage is full")).toHaveCount(0);
  await page.reload();
  await expect(app.field("peck")).toHaveValue("0.8");
});

test("with storage forbidden the draft is kept", async ({ unopened: app, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    }),
  );
  await app.go();
  await expectDraftInMemory(app, "forbids the page to store");
});

test("a draft that is damaged, or from a later version, is left alone", async ({ app, page }) => {
  const stored = {
    "gridquest.draft.a": '{"version":2}',
    "gridquest.draft.b": "{",
    "gridquest.open": "7",
  };
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await page.goto("about:blank");
  await app.go();
  await app.click("Open");
  await expect(page.getByRole("dialog")).toContainText("need a newer playground: 2");
  expect(await page.evaluate(() => localStorage["gridquest.draft.a"])).toBe('{"version":2}');
});

test("a game's fault is named, and can be watched", async ({ app, page }) => {
  await app.openPond(POND.replace("frog.health -= 1", "frog.health -= 1 / (frog.health - 2)"));
  await expect(app.odds.getByRole("alert")).toContainText(/division by zero|divides by zero/);
  await app.click("Watch it happen");
  await expect(page.locator("main .problem")).toContainText("by zero");
  await app.click("Edit");
  await expect(app.editor).toContainText("A frog, a heron and a lily");
});
