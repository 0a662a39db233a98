// The playground's targets. GRIDQUEST must name a release build of the command.

import { readdirSync, statSync } from "node:fs";
import { ADDRESS, expect, FILE, json, Playground, ROOT, run, test } from "./playground";

const REPEATS = 7;

function report(what, values, unit, target) {
  const sorted = values.toSorted((a, b) => a - b);
  const [best, median, worst] = [0, sorted.length >> 1, -1].map((at) => sorted.at(at).toFixed(2));
  const spread = sorted.length > 1 ? `, best ${best}, worst ${worst}` : "";
  console.log(`${what}: ${median} ${unit}${spread}; target ${target}`);
  expect.soft(Number(worst)).toBeLessThanOrEqual(target);
}

/** Gives the page `when(isReady)`: the time by its own clock at which that first holds. */
function addClock() {
  window.when = (isReady) =>
    new Promise((resolve) => {
      const timer = setInterval(() => {
        if (!isReady()) return;
        clearInterval(timer);
        resolve(performance.now());
      }, 4);
    });
  window.usable = when(() => document.querySelector(".token"));
}

test.beforeEach(({ page }) => page.addInitScript(addClock));

test("size", () => report("The file", [statSync(FILE).size / 1e6], "MB", 5));

test("start", async ({ browser }) => {
  const times = [];
  while (times.length < REPEATS) {
    const page = await browser.newPage();
    await page.addInitScript(addClock);
    await page.goto(ADDRESS);
    times.push((await page.evaluate(() => usable)) / 1000);
    await page.close();
  }
  report("From opening to a game on the board", times, "s", 1.5);
});

test("edit", async ({ app, page }) => {
  await app.click("Edit");
  await app.editor.locator(".cm-line", { hasText: "spawn_chance = 0.6" }).click();
  await app.press("Home", ...Array("spawn_chance = 0.6".length).fill("ArrowRight"));
  const times = [];
  while (times.length < REPEATS) {
    await expect(app.odds).toHaveAttribute("aria-busy", "false");
    await page.evaluate(() => {
      const odds = () => document.querySelector(".odds [data-current]").textContent;
      const before = odds();
      window.took = new Promise((resolve) => {
        const time = async ({ timeStamp }) =>
          resolve((await when(() => odds() !== before)) - timeStamp);
        addEventListener("keydown", time, { once: true, capture: true });
      });
    });
    await app.press(times.length % 2 ? "Backspace" : "5");
    times.push(await page.evaluate(() => took));
  }
  report("From an edit to the first odds", times, "ms", 300);
});

for (const file of readdirSync(`${ROOT}/quests`)) {
  const name = file.replace(".toml", "");
  test(`speed of ${name}`, async ({ page }) => {
    const native = (runs) => {
      const start = performance.now();
      run(["simulate", name, "--seed", "1", "--threads", "1", "--runs", String(runs)]);
      return performance.now() - start;
    };
    let runs = 1000;
    while (runs < 1_000_000 && native(runs) < 1000) runs *= 10;

    await page.addInitScript(() =>
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }),
    );
    const app = new Playground(page);
    await app.go();
    await app.click("Measure", json(["simulate", name, "--runs", "1"]).title);
    await app.select("Games", String(runs));
    await page.evaluate(() => document.querySelector("progress + button")?.click());
    await expect(app.odds).toHaveAttribute("aria-busy", "false");
    const inPage = await page.evaluate(async (runs) => {
      const start = performance.now();
      const command = () => document.querySelector(".report")?.shadowRoot.querySelector("#command");
      document.querySelector("form").requestSubmit();
      await when(() => !command());
      return (await when(() => command()?.textContent.split(" ").includes(String(runs)))) - start;
    }, runs);
    await page.close();
    report(`${name}, ${runs} games on one core`, [inPage / native(runs)], "times native", 2.5);
  });
}
