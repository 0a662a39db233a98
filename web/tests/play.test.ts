import { readdirSync, readFileSync } from "node:fs";
import { expect, json, POND, ROOT, run, test } from "./playground";

test("it opens on Dragon's Hollow unfolding beside the command's odds", async ({ app }) => {
  await expect(app.title).toHaveText("Dragon's Hollow");
  await expect(app.log).toContainText("Dorc #1 appears");
  await app.click("Pause");
  await app.expectOddsOf(["dragons-hollow", "--seed", "1"]);
});

test("each bundled quest is one click away, and shows a board and odds", async ({ app, page }) => {
  const buttons = await page.getByRole("navigation", { name: "Bundled" }).getByRole("button").all();
  expect(buttons.length).toBe(readdirSync(`${ROOT}/quests`).length);
  for (const button of buttons) {
    await button.click();
    expect(await button.innerText()).toContain(
      await app.title.filter({ hasNotText: "…" }).innerText(),
    );
    await expect(page.locator(".token").first()).toBeAttached();
    await expect(app.chance).toHaveText(/\d%$/);
  }
});

test("a watched game pauses, steps and scrubs, and is the command's game", async ({
  app,
  page,
}) => {
  await app.click("Pause");
  await page.getByLabel("Step", { exact: true }).fill("14");
  await expect(app.turn).toHaveText("Turn 13");
  await app.click("Step forward");
  await expect(app.turn).toHaveText("Turn 14");
  await expect(page.locator(".flash.blow text")).toHaveText(["−3", "−8"]);
  await expect(page.getByRole("region", { name: "Status" })).toContainText("7/15");
  await app.press("ArrowLeft");
  await expect(app.turn).toHaveText("Turn 13");
  await expect(app.log).not.toContainText("strikes");

  await app.press("End");
  await expect(page.locator(".banner.ending")).toContainText("Two graves lie in the Hollow");
  const told = run(["play", "dragons-hollow", "--seed", "1", "--plain"]).replace(/\s+/g, " ");
  const lines = await app.log.locator(".line > :last-child").allInnerTexts();
  expect(lines.length).toBeGreaterThan(20);
  for (const line of lines) expect(told).toContain(line);
  await expect(page.getByRole("region", { name: "Odds from here" })).toContainText(
    /both die.*100/s,
  );
  await app.click("Next game");
  await expect(page.getByText("Run 1 of seed 1")).toBeVisible();
});

test("a person moves by key, button and click, and is told why not", async ({ app, page }) => {
  await app.play("Middle Earth");
  await app.press("ArrowRight", "3", "Shift+ArrowRight");
  await expect(app.where).toContainText("Frodo is at row 3, column 4");
  await app.click("Move west");
  await expect(app.where).toContainText("Frodo is at row 3, column 3");
  await app.clickSquare(9, 3);
  await expect(app.where).toContainText("Frodo is at row 4,");
  await app.press("a");
  await expect(page.locator(".remark")).toHaveText(
    "You can attack only a creature that is beside you.",
  );

  await page.getByRole("slider", { name: "hide_chance" }).press("End");
  await expect(page.getByText("The quest has changed since this game began.")).toBeVisible();
  await expect(app.where).toContainText("Frodo is at row 4,");
});

test("an action is aimed at a square by click or by key", async ({ app }) => {
  await app.openPond(POND.replace("peck = 0.2", "peck = 0"));
  await app.click("Jump");
  await app.clickSquare(1, 3);
  await expect(app.where).toContainText("frog is at row 1, column 3");
  await app.press("j");
  await expect(app.button("row 2, column 5")).toBeAttached();
  await app.press("ArrowRight", "ArrowDown", "Enter");
  await expect(app.where).toContainText("frog is at row 2, column 5");
});

test("the cheat menu opens with its key", async ({ app, page }) => {
  await app.play("Middle Earth");
  await app.press("x");
  await app.click("Toggle debug mode");
  await expect(app.button("Show every roll")).toHaveAttribute("aria-pressed", "true");
  await app.click("Cheats");
  await app.press("w");
  await expect(page.locator(".banner.ending")).toContainText("Mount Doom erupts");
  await expect(app.log).toContainText("The player cheated: Win game.");
});

test("a hint gives the solver's bounds, and can be taken", async ({ app, page }) => {
  await app.play("Frozen Lake");
  await app.press("i");
  const best = page.getByRole("region", { name: "Hints" }).getByRole("button").first();
  const lower = Math.floor(1000 * json(["solve", "frozen-lake"]).lower) / 10;
  await expect(best).toContainText(`${lower}% to`);
  await best.click();
  await expect(app.turn).toHaveText("Turn 2");
});

test("what is out of sight is not shown, nor are the odds that would tell", async ({
  app,
  page,
}) => {
  await app.play("Door and Key");
  await expect(page.locator(".board .unknown").first()).toBeAttached();
  await expect(page.getByRole("list", { name: "Legend" })).not.toContainText("the goal");
  await expect(app.button("Show the odds")).toBeVisible();
  await app.click("Show every roll");
  await expect(page.locator(".board .unknown")).toHaveCount(0);
});

test("two people take turns, and with sight they change places", async ({ app, page }) => {
  const actions = page.getByRole("region", { name: "Actions" });
  await app.play("Gold Rush");
  await app.select("Opponent", "person");
  await expect(actions).toContainText("Red to act");
  await app.click("End the turn");
  await expect(actions).toContainText("Blue to act");

  const text = readFileSync(`${ROOT}/quests/gold-rush.toml`, "utf8");
  await app.open("dark.toml", text.replace(/^who = "(red|blue)"$/gm, "$&\nsight = 1"));
  await expect(app.where).not.toContainText("Blue is");
  await app.select("Opponent", "person");
  await app.click("End the turn");
  await expect(page.getByText(/Hand the screen to/)).toBeVisible();
  await expect(page.locator(".board, .log")).toHaveCount(0);
  await app.click("Ready");
  await expect(app.where).toContainText("Blue is");
  await expect(app.where).not.toContainText("Red is");
});

test("a saved game goes to the command, and comes back", async ({ app }) => {
  await app.play("Middle Earth");
  await app.press("ArrowRight", "ArrowDown");
  await expect(app.where).toContainText("Frodo is at row 2, column 2");
  const { path } = await app.download("Save game");
  const bot = run(["play", "--resume", path, "--json"], "south\n");
  expect(bot).toContain('"turn":4');

  await app.click("Taxi");
  await app.open("game.jsonl", readFileSync(path));
  await expect(app.where).toContainText("Frodo is at row 3, column 2");
  await expect(app.turn).toHaveText("Turn 4");
  await app.click("Move east");
  await expect(app.where).toContainText("Frodo is at row 3, column 3");
});

test("a map too large to draw whole can be looked round", async ({ app, page }) => {
  const rows = Array.from({ length: 100 }, () => ".".repeat(100)).join("\n");
  await app.openPond(POND.replace(/'''.*'''/s, `'''\nf%h${rows.slice(3)}\n'''`));
  await expect(page.locator(".panning")).toContainText("Rows 0 to 31, columns 0 to 47");
  await expect(app.button("Jump")).toBeVisible();
  await app.click("Look south");
  await expect(page.locator(".panning")).toContainText("Rows 16 to 47");
  await app.clickSquare(20, 0);
  await expect(app.where).toContainText("frog is at row 1,");
});
