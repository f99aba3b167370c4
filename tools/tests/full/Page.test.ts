import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import type { Page } from "playwright-core";
import { launchBrowser, openPage, untilDrawn } from "../../preview/Browser.js";
import { command, scratchFolder, skipWithoutBrowser as skip } from "../Support.js";

const SEED = "</script><b id=injected>x";

/** The share of the view, right of the panel, that is green. */
async function greenShare(page: Page) {
	await untilDrawn(page);
	const context = createCanvas(800, 500).getContext("2d");
	context.drawImage(await loadImage(await page.screenshot()), 0, 0);
	const { data } = context.getImageData(280, 0, 520, 500);
	let green = 0;
	for (let at = 0; at < data.length; at += 4)
		if (data[at + 1] > data[at] + 8 && data[at + 1] > data[at + 2] + 20) green++;
	return green / (data.length / 4);
}

for (const style of ["smooth", "tiles"]) {
	test(`the 3D page draws ${style} offline, with its cameras, layers and readout`, { skip }, async () => {
		const out = scratchFolder();
		await command("start", [
			"--style",
			style,
			"--seed",
			SEED,
			"--set",
			"SIZE_XZ=100",
			"--set",
			"SEA_MARGIN=64",
			"--out",
			out,
		]);
		const browser = await launchBrowser();
		try {
			const page = await openPage(browser, join(out, "index.html"), 800, 500);
			const problems: string[] = [];
			page.on("pageerror", (error) => problems.push(error.message));
			assert.equal(await page.textContent("#title"), `Seed ${SEED}`);
			assert.equal(await page.locator("#injected").count(), 0);

			const fromAbove = await greenShare(page);
			assert.ok(fromAbove > 0.05 && fromAbove < 0.5, `${fromAbove}`);
			await page.mouse.move(400, 250);
			assert.match((await page.textContent("#readout"))!, /height -?\d+\.\d, \w+/);

			await page.selectOption("#camera", "eye");
			const standing = await greenShare(page);
			assert.ok(Math.abs(standing - fromAbove) > 0.02, `${fromAbove} from above, ${standing} standing`);
			// From above again, as a layer does not paint the figure's green legs.
			await page.click("#reset");
			await page.selectOption("#layer", "elevation");
			const inLayer = await greenShare(page);
			assert.ok(inLayer < 0.01, `${inLayer} in the layer`);
			assert.deepEqual(problems, []);
		} finally {
			await browser.close();
		}
	});
}
