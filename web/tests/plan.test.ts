import { expect, json, percent, test } from "./playground";

const HOLLOW = ["dragons-hollow", "--seed", "1"];

test("an order is given by hand, and the odds follow it", async ({ app, page }) => {
  const score = page.getByRole("region", { name: "Chance of a win" });
  const orders = page.getByRole("region", { name: "Orders" });
  await app.click("Plan", "Send to row 0, column 12");
  await page.getByLabel("Turn, on the chart").fill("4");
  await app.expectOddsOf([...HOLLOW, "--send", "4,0,12"]);
  await expect(score).toContainText(/\+[78]\.\d+ points/);

  await app.drag([0, 12], [4, 20]);
  await expect(orders.getByRole("listitem")).toHaveText([/row 4, column 20/]);
  await app.clickSquare(2, 12);
  await app.button("Send to row 0, column 0").press("ArrowRight");
  await app.press("Enter");
  await expect(orders.getByRole("listitem")).toHaveText([/column 20/, /row 0, column 1(?!\d)/]);
  await app.click("Withdraw order 1");
  await expect(orders.getByRole("listitem")).toHaveText([/row 0, column 1(?!\d)/]);

  await app.click("Show each square's worth");
  await expect(app.button(/row 4, column 12: \+\d/)).toBeAttached();
});

test("the best plan is the command's, and saves a game that is lost without it", async ({
  app,
  page,
}) => {
  await app.click("Plan", "Send to row 0, column 1", "Find the best plan");
  await page.getByText("This is the best plan found").click({ timeout: 100_000 });
  const effort = /--effort (\d+)/.exec(await app.report.locator("#command").innerText())[1];
  const plan = json(["plan", ...HOLLOW, "--effort", effort]);
  const [{ turn, row, col }] = plan.orders;
  expect(plan.gain.low).toBeGreaterThan(0.07);
  await expect(app.report).toContainText(percent(plan.win.share));
  await expect(page.locator(".orders")).toContainText(`row ${row}, column ${col}`);
  await expect(page.getByLabel("in turn")).toHaveValue(String(turn));

  await app.click("Watch a game that it saves", "To the latest step");
  await expect(page.locator(".banner.ending.win")).toBeVisible();
  await expect(app.log).toContainText("Ninja");
  await app.click("See it without help", "To the latest step");
  await expect(page.locator(".banner.ending.loss")).toBeVisible();

  await app.click("Plan", "Back to my plan");
  await expect(page.locator(".orders")).toContainText(/row 0, column 1(?!\d)/);
});

test("a search can be cancelled, or cut short", async ({ app, page }) => {
  await app.click("Plan");
  await app.select("Sending", "3");
  await app.click("Find the best plan", "Cancel");
  await expect(page.locator(".pin")).toHaveCount(0);
  await app.click("Find the best plan", "Take this plan");
  await expect(page.locator(".orders li")).not.toHaveCount(0);
});
