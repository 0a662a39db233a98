import { readFileSync } from "node:fs";
import { expect, json, run, test } from "./playground";

/** What a report says between its header and the command that made it. */
const bodyOf = (html) => html.slice(html.indexOf("<main>"), html.indexOf("</main>"));

/** Expects the report that is downloaded to be the one that the command writes. */
async function expectReportOf(app, [verb, ...flags]) {
  const { text } = await app.download("Download the report");
  const { path } = await app.savedQuest();
  const written = test.info().outputPath(`${verb}.html`);
  run([verb, path, ...flags, "--report", written]);
  expect(bodyOf(text)).toContain("<svg");
  expect(bodyOf(text)).toBe(bodyOf(readFileSync(written, "utf8")).replaceAll(path, "pond.toml"));
  return path;
}

test.beforeEach(async ({ app }) => {
  await app.openPond();
  await app.click("Measure");
});

test("odds, distributions and maps are the command's, and a click plays a run", async ({
  app,
  page,
}) => {
  await app.select("Player", "random");
  await app.select("Games", "1000");
  await app.click("Simulate");
  await expect(app.report).toContainText("--player random --seed 1 --runs 1000 --survey-runs 1000");
  const flags = ["--player", "random", "--seed", "1", "--runs", "1000"];
  const path = await expectReportOf(app, ["simulate", ...flags, "--survey-runs", "1000"]);
  await expect(app.report).toContainText("Histogram of turns");
  await expect(app.report.locator(".mosaic").first()).toBeVisible();

  const { outcomes, turns } = json(["simulate", path, ...flags]);
  await app.report.locator("#endings").getByText("safe").click();
  await expect(page.getByText(`Run ${outcomes.safe.example_run} of seed 1`)).toBeVisible();
  await expect(page.locator(".banner.ending.win")).toBeVisible();
  await app.click("Measure", `Watch run ${turns.max_run}`, "To the latest step");
  await expect(app.turn).toHaveText(`Turn ${turns.max}`);
});

test("a sweep is the command's, and goes stale", async ({ app }) => {
  await app.click(/^Sweep/);
  await app.field("over").fill("0.9..0.1");
  await app.click("Run the sweep");
  await expect(app.page.locator("main .problem")).toContainText("0.9");
  await app.field("over").fill("0.1..0.9:0.4");
  await app.select("Games for each", "1000");
  await app.click("Run the sweep");
  await expectReportOf(app, [
    "sweep",
    "--vary",
    "peck=0.1..0.9:0.4",
    "--seed",
    "1",
    "--runs",
    "1000",
  ]);
  await app.field("peck").fill("0.3");
  await expect(app.page.getByText("Stale: the quest has changed")).toBeVisible();
});

test("a sensitivity is the command's", async ({ app }) => {
  await app.click(/^Sensitivity/);
  await app.select("Objective", "turns");
  await app.click("Nudge each setting");
  await expectReportOf(app, [
    "sensitivity",
    "--objective",
    "turns",
    "--seed",
    "1",
    "--runs",
    "10000",
  ]);
});

test("a solution is the command's", async ({ app }) => {
  await app.click("Frozen Lake", /^Solve/, "Find the best play");
  await expectReportOf(app, ["solve"]);
});

test("long work takes every core, leaves the page free, and can be cancelled", async ({
  app,
  page,
}) => {
  await app.click("Middle Earth");
  await app.select("Games", "100000000");
  await app.click("Simulate");
  await expect(app.report).toContainText("Chance of a win");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\.|e-/);
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  expect(page.workers().length).toBeGreaterThan(cores);
  await app.click("Play", "Move east");
  await expect(app.where).toContainText("Frodo is at row 1, column 2");
  await app.click("Measure", "Cancel");
  await expect(page.getByText("Cancelled. This is what had been found")).toBeVisible();

  // The solver cannot be asked to stop, so its worker is ended.
  await app.click("Maze Chase", /^Solve/, "Find the best play", "Cancel");
  await app.click("Frozen Lake", /^Solve/, "Find the best play");
  await expect(app.report).toContainText("0.82352");
});
