import { expect, POND, test } from "./playground";

// As on a small device: 48 MB for each worker, in pages of 64 KiB.
test.use({
  launchOptions: async ({ launchOptions }, use) =>
    use({ ...launchOptions, args: ["--js-flags=--wasm-max-mem-pages=768"] }),
});

test("work that runs out of memory says so, and the page goes on", async ({ app, page }) => {
  await app.click("Measure", "Maze Chase", /^Solve/, "Find the best play");
  await expect(page.locator("main .problem")).toContainText("ran out of memory");
  await app.click("Frozen Lake", /^Solve/, "Find the best play");
  await expect(app.report).toContainText("0.82352");
});

test("a quest that is too large to load says so, and its draft is kept", async ({ app, page }) => {
  const rows = Array.from({ length: 2000 }, () => ".".repeat(2000)).join("\n");
  const text = POND.replace(/'''.*'''/s, `'''\nf%h${rows.slice(3)}\n'''`);
  await app.open("sea.toml", text);
  await expect(page.getByText("ran out of memory").first()).toBeVisible();
  expect((await app.savedQuest()).text === text).toBe(true);
  await app.click("Frozen Lake");
  await expect(app.chance).toBeVisible();
});
