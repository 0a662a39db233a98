// What the tests share: the page as a user handles it, and the command to compare it with.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";

export { expect };

export const ROOT = resolve(import.meta.dirname, "../..");
export const FILE = resolve(ROOT, "dist/playground.html");
export const ADDRESS = pathToFileURL(FILE).href;
const COMMAND = process.env.GRIDQUEST ?? resolve(ROOT, "target/debug/gridquest");

export const run = (args, input = "") =>
  execFileSync(COMMAND, args, { input, encoding: "utf8", stdio: "pipe" });
export const json = (args) => JSON.parse(run([...args, "--json"]));
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** A small quest that is like none of the bundled ones. */
export const POND = readFileSync(resolve(import.meta.dirname, "pond.toml"), "utf8");

export class Playground {
  constructor(page) {
    this.page = page;
    this.title = page.getByRole("heading", { level: 1 });
    this.odds = page.getByRole("region", { name: "Odds", exact: true });
    this.chance = this.odds.locator(".headline b");
    this.log = page.getByRole("log");
    this.turn = page.locator(".transport .turn");
    this.where = page.getByRole("region", { name: "The board in words" });
    this.editor = page.getByRole("textbox", { name: "The quest's text" });
    this.report = page.locator(".report");
    this.notice = page.locator(".notice");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async click(...names) {
    for (const name of names) await this.button(name).click();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  select(label, value) {
    return this.page.getByLabel(label, { exact: true }).selectOption(value);
  }

  field(name) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  async go(address = ADDRESS) {
    await this.page.goto(address);
    await expect(this.title).toHaveText(/^(?!Opening…)/);
  }

  /** Opens a bundled quest, and waits until a person can play it. */
  async play(title) {
    await this.click(title);
    await expect(this.title).toHaveText(title);
    await expect(this.button("Hints")).toBeVisible();
  }

  async open(name, contents) {
    await this.click("Open");
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(contents) };
    await this.page.locator("input[type=file]").setInputFiles(file);
  }

  async openPond(text = POND) {
    await this.open("pond.toml", text);
    await expect(this.title).toHaveText("The Pond");
  }

  /** Clicks a button, and gives the path and the text of the file that it saves. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return { path, text: readFileSync(path, "utf8") };
  }

  async savedQuest() {
    await this.click("Share");
    const saved = await this.download("Save the .toml");
    await this.click("Close");
    return saved;
  }

  async link() {
    await this.click("Share");
    await expect(this.field("Link")).toHaveValue(/#1\./);
    const link = await this.field("Link").inputValue();
    await this.click("Close");
    return link;
  }

  /** Waits until the odds are what the command gives for as many games of these arguments. */
  async expectOddsOf(args) {
    await expect(async () => {
      await expect(this.odds).toHaveAttribute("aria-busy", "false");
      const runs = /From ([\d,]+) games/.exec(await this.odds.innerText())[1].replaceAll(",", "");
      const odds = json(["simulate", ...args, "--runs", runs]);
      const shown = await this.chance.innerText();
      const decimals = shown.split(".")[1]?.length - 1 || 0;
      const scale = 10 ** decimals;
      expect(shown).toBe(
        `${(Math.round(100 * scale * odds.win.share) / scale).toFixed(decimals)}%`,
      );
    }).toPass({ timeout: 60_000 });
  }

  /** Where the middle of a square is in the window. */
  async pointOf(row, col) {
    const board = this.page.locator(".board > svg");
    await board.scrollIntoViewIfNeeded();
    return board.evaluate(
      (svg, [row, col]) => {
        const { x, y } = new DOMPoint(40 * col + 20, 40 * row + 20).matrixTransform(
          svg.getScreenCTM(),
        );
        return [x, y];
      },
      [row, col],
    );
  }

  async clickSquare(row, col) {
    await this.page.mouse.click(...(await this.pointOf(row, col)));
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.pointOf(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pointOf(...to)));
    await this.page.mouse.up();
  }
}

/** Every test fails on a console error, and on a request for anything but a page that it opens. */
export const test = base.extend({
  faults: [
    async ({ context }, use) => {
      const faults = [];
      context.on("console", (it) => it.type() === "error" && faults.push(it.text()));
      context.on("weberror", (it) => faults.push(it.error().stack));
      context.on("request", (it) => {
        if (!it.isNavigationRequest() && !it.url().startsWith("blob:")) faults.push(it.url());
      });
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  unopened: ({ page }, use) => use(new Playground(page)),
  app: async ({ unopened }, use) => {
    await unopened.go();
    await use(unopened);
  },
});
