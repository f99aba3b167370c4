import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser } from "../preview/Browser.js";
import { startDesigner } from "./server/Server.js";

const SEEDS = [2, 3, 4, 5, 6, 7, 8];

/** Times a change of seed in the real page, until its world has arrived there, against createWorld's own share of that. */
export async function benchDesigner(): Promise<void> {
	const folder = mkdtempSync(join(tmpdir(), "skerry-"));
	const [designer, browser] = [await startDesigner(join(folder, "bench.json"), 0), await launchBrowser()];
	try {
		const page = await browser.newPage({ viewport: { width: 900, height: 640 } });
		page.setDefaultTimeout(180_000);
		await page.goto(designer.url);
		const untilShown = (): Promise<unknown> => page.waitForSelector("body[data-world=grown][data-state=drawn]");
		await untilShown();
		for (const seed of SEEDS) {
			// Without a GPU the last frame is still being drawn, on the cores that Lune needs.
			await page.screenshot();
			await page.fill("[data-option=seed] [type=text]", `${seed}`);
			await page.keyboard.press("Enter");
			await page.waitForSelector("body[data-world=growing]");
			await untilShown();
		}
		const rounds = (await page.evaluate(
			`performance.getEntriesByName("world").slice(1).map(({ duration, detail }) => [duration, detail])`,
		)) as [number, number][];
		const [waited, generating] = rounds.sort(([a, ofA], [b, ofB]) => a / ofA - b / ofB)[SEEDS.length >> 1];
		console.log(
			`\nThe designer, highlands 300: ${waited.toFixed(0)} ms from a change to its world, ${(waited / generating).toFixed(2)} times createWorld.`,
		);
	} finally {
		await browser.close();
		await designer.close();
		rmSync(folder, { recursive: true });
	}
}
