import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { launchBrowser, openPage, untilDrawn } from "../../preview/Browser.js";
import { skipWithoutBrowser as skip, start } from "../Support.js";

const [CELLS, CELL_SIZE] = [80, 5];

async function cameraOf(page: Page) {
	await untilDrawn(page);
	return (await page.getAttribute("body", "data-camera"))!.split(",").map(Number);
}

async function readout(page: Page) {
	await untilDrawn(page);
	return (await page.textContent("#readout"))!;
}

async function goTo(page: Page, ...numbers: number[]) {
	await page.evaluate(
		`new Promise((done) => { addEventListener("hashchange", () => done()); location.hash = "${numbers}" })`,
	);
}

describe("the 3D page", { skip }, () => {
	let browser: Browser;
	let file: string;
	let heights: number[];
	let lava: number[];
	let peak: number[];
	const lowestAround = (x: number, z: number) => {
		const [column, row] = [x, z].map((studs) => Math.floor(studs / CELL_SIZE));
		if (Math.min(column, row) < 0 || Math.max(column, row) >= CELLS) return 0;
		return Math.min(...[0, 1, CELLS + 1, CELLS + 2].map((step) => heights[column * (CELLS + 1) + row + step]));
	};

	before(async () => {
		const { out, read } = await start(`--preset volcano --set SIZE_XZ=${CELLS} --set SEA_MARGIN=32 --cells`);
		file = join(out, "index.html");
		const rows = read("cells.csv")
			.trim()
			.split("\n")
			.slice(1)
			.map((line) => line.split(","));
		heights = rows.map((row) => +row[2]);
		const molten = rows.filter((row) => row[4] === "lava");
		lava = [0, 1].map((axis) => molten.reduce((sum, row) => sum + +row[axis], 0) / molten.length);
		peak = JSON.parse(read("features.json")).find(({ kind }: { kind: string }) => kind === "peak").position;
		browser = await launchBrowser();
	});
	after(() => browser.close());

	test("keeps the camera over the ground through seeded drags, pans, zooms and pinches", async () => {
		const page = await openPage(browser, file, 320, 240);
		const touch = await page.context().newCDPSession(page);
		let state = 7;
		const random = (low: number, high: number) =>
			low + ((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * (high - low);
		const drag = async (button: "left" | "right", reach: number) => {
			await page.mouse.down({ button });
			await page.mouse.move(160 + random(-reach, reach), 150 + random(-reach, reach / 3));
			await page.mouse.up({ button });
		};
		const pinch = async () => {
			for (const [type, gap] of [
				["touchStart", 20],
				["touchMove", random(10, 140)],
				["touchEnd", 0],
			] as const)
				await touch.send("Input.dispatchTouchEvent", {
					type,
					touchPoints: gap > 0 ? [-1, 1].map((side, id) => ({ x: 160 + side * gap, y: 150, id })) : [],
				});
		};
		const gestures = [
			() => drag("left", 100),
			() => drag("right", 50),
			() => page.mouse.wheel(0, random(-1500, 700)),
			pinch,
		];
		const home = await cameraOf(page);
		const clearances = new Set<number>();
		for (let step = 0; step < 40; step++) {
			await page.mouse.move(160, 150);
			await gestures[Math.floor(random(0, 4))]();
			const [x, y, z] = await cameraOf(page);
			clearances.add(y - Math.max(lowestAround(x, z), 0));
		}
		const least = Math.min(...clearances);
		assert.ok(clearances.size > 20 && least > 1 && least < 20, `${[...clearances]}`);

		await page.click("#title");
		await page.click("#reset");
		assert.ok((await cameraOf(page)).every((studs, axis) => Math.abs(studs - home[axis]) < 0.01));
	});

	test("names water and lava, explains a layer, and walks with the keys as far as the map's edge", async () => {
		const page = await openPage(browser, file, 720, 400);
		await page.mouse.move(360, 200);
		await goTo(page, 10, 200, 11, 10, 0, 10);
		assert.match(await readout(page), /^10, 10: sea, \d+\.\d studs deep$/);
		await goTo(page, lava[0], 400, lava[1] + 1, lava[0], 0, lava[1]);
		assert.match(await readout(page), /lava/);

		await page.selectOption("#layer", "slope");
		assert.match(await readout(page), /slope: \d+°$/);
		assert.match((await page.textContent("#key"))!, /How steep.*\d+°.*\d+°/);

		await goTo(page, 12, 12, -100, 12);
		await page.focus("#sun");
		const stood = await cameraOf(page);
		await page.keyboard.press("ArrowRight");
		assert.deepEqual([await cameraOf(page), await page.inputValue("#sun")], [stood, "236"]);
		await page.press("[aria-label='Walk ahead']", "Enter");
		assert.notDeepEqual(await cameraOf(page), stood);
		await page.focus("#view canvas");
		for (const key of ["w", "ArrowUp", "w", "w", "w", "w"]) await page.keyboard.press(key);
		const [x, y] = await cameraOf(page);
		assert.ok(Math.abs(x) < 3 && y < 0, `${x}, ${y}`);
		assert.deepEqual([await page.inputValue("#layer"), await page.inputValue("#camera")], ["slope", "eye"]);
		await page.goBack();
		await page.waitForFunction(`document.getElementById("camera").value === "orbit"`);
	});

	test("goes down the list of places with the arrows, and stands where it has gone to", async () => {
		const page = await openPage(browser, file, 720, 400);
		await page.focus("#places");
		for (const _ of [1, 2]) await page.keyboard.press("ArrowDown");
		assert.equal(await page.inputValue("#places"), "1");
		await page.selectOption("#places", { label: "Peak 1" });
		await page.selectOption("#camera", "eye");
		const [x, , z] = await cameraOf(page);
		assert.ok(Math.hypot(x - peak[0], z - peak[2]) < 15, `${x}, ${z}`);
	});

	test("reads a tap and walks on a phone", async () => {
		const page = await browser.newPage({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });
		page.setDefaultTimeout(180_000);
		await page.goto(pathToFileURL(file).href);
		await untilDrawn(page);
		await page.touchscreen.tap(195, 360);
		assert.match(await readout(page), /height/);
		await page.tap("#title");
		await page.selectOption("#camera", "eye");
		const stood = await cameraOf(page);
		await page.tap("[aria-label='Walk back']");
		assert.notDeepEqual(await cameraOf(page), stood);
	});

	test("says so where there is no WebGL", async () => {
		const page = await browser.newPage();
		await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
		await page.goto(pathToFileURL(file).href);
		assert.match((await page.textContent(".notice"))!, /WebGL/);
	});
});
