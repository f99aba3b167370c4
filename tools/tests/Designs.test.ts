import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { writeArrayBuffer } from "geotiff";
import { format } from "prettier";
import sharp from "sharp";
import { updatedText } from "../designer/server/DesignText.js";
import type { Design } from "../designs/Design.js";
import { readHeightmap } from "../designs/DesignImage.js";
import { DesignLibrary } from "../designs/DesignLibrary.js";
import { designModule, readDesignText, writeDesignModules } from "../designs/DesignModule.js";
import { readImageFile } from "../designs/ImageFile.js";
import { toLuau } from "../designs/Luau.js";
import { scratchFolder } from "./Support.js";

const library = await DesignLibrary.open();
after(() => library.close());

function saved(name: string, contents: string | Uint8Array) {
	const file = join(scratchFolder(), name);
	writeFileSync(file, contents);
	return file;
}

const ramp = (step: number) => Array.from({ length: 6 * 4 }, (_, pixel) => pixel * step);
const grey = (data: Uint8Array | Uint16Array | Float32Array, channels: 1 | 2 | 3 | 4 = 1) =>
	sharp(data, { raw: { width: 6, height: 4, channels } });
async function pixelsOf(name: string, bytes: Uint8Array | string) {
	const { pixels } = await readHeightmap(library, saved(name, bytes), false);
	return Array.from({ length: pixels.length / 2 }, (_, pixel) => pixels.readUInt16LE(2 * pixel));
}
const metresOf = async (name: string, bytes: Uint8Array | string) => [
	...(await readImageFile(saved(name, bytes))).values,
];

test("reads a design file as editors save it, and names the file and line of a mistake", async () => {
	const text = '\ufeff{\r\n// Mine\r\n"Preset": "canyon",\r\n"OPTIONS": { "seed": "å", },\r\n}';
	for (const bytes of [Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
		const { design } = await library.read(readDesignText(saved("a.json", bytes)), "a.json");
		assert.deepEqual(design, { preset: "canyon", options: { seed: "å" } });
	}
	assert.throws(() => readDesignText(saved("a.json", Buffer.from(text.slice(1), "latin1"))), /not UTF-8/);
	await assert.rejects(library.read('{\n"preset": "canyon"\n"options": {} }', "a.json"), /a.json, line 3: a comma/);
});

test("builds the other designs of a folder when one is broken", async (context) => {
	const warned = context.mock.method(console, "error", () => {});
	const [folder, output] = [dirname(saved("good.json", '{ "preset": "hills" }')), scratchFolder()];
	writeFileSync(join(folder, "blank.json"), '{ "preset": "heightmap" }');
	writeFileSync(join(folder, "cut.json"), '{ "preset":');
	await writeDesignModules(folder, output);
	const kinds = ["good", "blank", "cut"].map(
		(name) => /text|problem/.exec(readFileSync(join(output, `${name}.luau`), "utf8"))![0],
	);
	assert.deepEqual([kinds, warned.mock.callCount()], [["text", "problem", "problem"], 2]);
});

const COMMENTED = `{
	// The map
	"Preset": "highlands",
	"options": {
		"seed": 3, // lucky
		"cliffs": 0.5,
		"guides": [
			// First
			{ "kind": "site", "x": 100, "z": 100, "radius": 50 }, // one
			// Second
			{ "kind": "site", "x": 400, "z": 100, "radius": 50 }, // two
			// Third
			{ "kind": "site", "x": 700, /* east */ "z": 100, "radius": 50 } // three
		]
	}
}`;

async function resaved(text: string, change: (design: Design) => Design | Promise<Design>) {
	const { design } = await library.read(text, "a.json");
	const changed = await change(structuredClone(design));
	const written = await format(updatedText(text, design, changed), {
		parser: "json",
		useTabs: true,
		printWidth: 120,
	});
	const { preset, options, unused } = changed;
	assert.deepEqual(
		JSON.parse(JSON.stringify({ preset, options, unused })),
		(await library.read(written, "a.json")).design,
	);
	return written;
}
const commentsOf = (text: string) => [...text.matchAll(/\/[/*] ([\w ]*\w)/g)].map((match) => match[1]).join();

test("keeps a file's comments with what they are about, through any edit", async () => {
	for (const [index, left] of [
		"Second,two,Third,east,three",
		"First,one,Third,east,three",
		"First,one,Second,two",
	].entries()) {
		const text = await resaved(COMMENTED, (design) => (design.options.guides!.splice(index, 1), design));
		assert.equal(commentsOf(text), `The map,lucky,${left}`);
	}
	for (const index of [0, 2, 3]) {
		const text = await resaved(
			COMMENTED,
			(design) => (design.options.guides!.splice(index, 0, { kind: "cave", x: 5, z: 5 }), design),
		);
		assert.equal(commentsOf(text), commentsOf(COMMENTED));
		assert.match(text, /Third\n.*"x": 700.*three/);
	}
	let text = COMMENTED;
	for (const [name, value] of [
		["size", 600],
		["preset", "island"],
		["seed", undefined],
		["preset", "fjords"],
	]) {
		text = await resaved(text, (design) => library.edit(design, name as string, value));
		assert.equal(commentsOf(text), commentsOf(COMMENTED));
	}
});

test("keeps a user's text as text in Luau", () => {
	assert.equal(
		toLuau({ end: 'a"]]\n\\', "x y": [1, true] }),
		'{ ["end"] = "a\\"]]\\u{a}\\\\", ["x y"] = { 1, true } }',
	);
});

test("reads the same heights from each format, with no gamma or profile applied", async () => {
	const wide = grey(Uint16Array.from(ramp(2000))).toColourspace("grey16");
	assert.deepEqual(await pixelsOf("a.PNG", await wide.clone().png({ progressive: true }).toBuffer()), ramp(2000));
	assert.deepEqual(await pixelsOf("a.tif", await wide.clone().tiff({ compression: "lzw" }).toBuffer()), ramp(2000));
	const narrow = grey(Uint8Array.from(ramp(10)));
	assert.deepEqual(await pixelsOf("a.png", await narrow.clone().ensureAlpha().png().toBuffer()), ramp(10));
	assert.deepEqual(await pixelsOf("a.png", await narrow.clone().png({ palette: true }).toBuffer()), ramp(10));
	const lossy = await pixelsOf("a.jpg", await narrow.clone().jpeg({ quality: 100 }).toBuffer());
	assert.ok(lossy.every((value, pixel) => Math.abs(value - 10 * pixel) <= 3));

	const square = Array.from({ length: 64 }, (_, pixel) => 37 * pixel);
	const raw = Buffer.from(Uint16Array.from(square).buffer);
	assert.deepEqual(await pixelsOf("a.raw", raw), square);
	assert.deepEqual(await pixelsOf("a.R16", Buffer.from(raw).swap16()), square);
});

test("fills a hole in the data from its rim, and lowers a gap at the edge", async () => {
	const data = Uint8Array.from(
		ramp(10).flatMap((value, pixel) => [value, value, value, pixel === 8 || pixel === 23 ? 0 : 255]),
	);
	const pixels = await pixelsOf("a.png", await grey(data, 4).png().toBuffer());
	assert.deepEqual([pixels[8], pixels[23]], [80, 0]);
});

test("reads survey formats as their metres, without what they mark as no data", async () => {
	const metres = [-3, 0, 12, 250, NaN, 3776, 40, 41, 42];
	const marked = (noData: number) => metres.map((value) => (Number.isNaN(value) ? noData : value));
	assert.deepEqual(
		await metresOf("N44W072.HGT", Buffer.from(Int16Array.from(marked(-32_768)).buffer).swap16()),
		metres,
	);
	assert.deepEqual(await metresOf("a.r32", Buffer.from(Float32Array.from(metres).buffer)), metres);
	const header = "NCOLS 3\r\nnrows\t3\r\nxllcorner 0\r\nyllcorner 0\r\ncellsize 0,5\r\nNODATA_value -1\r\n";
	assert.deepEqual(await metresOf("a.asc", `${header} ${marked(-1).join("  ")}\r\n`), metres);
	await assert.rejects(metresOf("a.asc", `${header}1 2 3`), /has 3 values, where ncols and nrows make 9/);
	await assert.rejects(metresOf("a.asc", "ncols 9000\nnrows 2\n1"), /9000 x 2 pixels.*8192/);

	const tiff = writeArrayBuffer(Uint8Array.from([1, 2, 255, 4]), { width: 2, height: 2, GDAL_NODATA: "255" });
	assert.deepEqual(await metresOf("a.tif", new Uint8Array(tiff)), [1, 2, NaN, 4]);

	const hill = ramp(30).map((value) => value - 60);
	const terrarium = hill.flatMap((value) => [(value + 32_768) >> 8, (value + 32_768) & 255, 0]);
	const terrainRgb = hill.flatMap((value) => [16, 8, 0].map((shift) => ((10 * (value + 10_000)) >> shift) & 255));
	for (const tile of [terrarium, terrainRgb].map((bytes) => grey(Uint8Array.from(bytes), 3))) {
		assert.deepEqual(await metresOf("a.png", await tile.clone().png().toBuffer()), hill);
		assert.deepEqual(await metresOf("a.webp", await tile.clone().webp({ lossless: true }).toBuffer()), hill);
	}
});

test("names what is wrong with an image", async () => {
	const png = await grey(Uint8Array.from(ramp(10)))
		.png()
		.toBuffer();
	const plain = (width: number, background: string) =>
		sharp({ create: { width, height: 4, channels: 3, background } })
			.png()
			.toBuffer();
	await assert.rejects(pixelsOf("a.png", await plain(4, "#777")), /is flat/);
	await assert.rejects(pixelsOf("a.png", await plain(4, "#3a5")), /in colour/);
	await assert.rejects(pixelsOf("a.png", await plain(8193, "#777")), /8193 x 4 pixels.*8192/);
	await assert.rejects(pixelsOf("a.png", png.subarray(0, png.length - 30)), /cannot be read/);
	await assert.rejects(pixelsOf("a.png", Buffer.from("text")), /cannot be read/);
	await assert.rejects(pixelsOf("a.raw", Buffer.alloc(513 * 513)), /not a square of 16-bit values/);
	const rgba = Uint16Array.from({ length: 4 * 16 * 16 }, (_, at) => (at % 4 === 3 ? 65_535 : at >> 2));
	await assert.rejects(pixelsOf("a.raw", Buffer.from(rgba.buffer)), /has four channels/);
	await assert.rejects(
		designModule(library, '{ "preset": "heightmap" }', "a.json"),
		/options.image must be the path/,
	);
});

test("gives another image another name", async () => {
	const [first, second] = await Promise.all(
		[5, 10].map(async (step) => {
			const file = saved(
				"a.png",
				await grey(Uint8Array.from(ramp(step)))
					.png()
					.toBuffer(),
			);
			return (
				await designModule(library, '{ "preset": "Heightmap", "options": { "Image": " a.png" } }', file)
			).match(/name = "(.*?)"/)![1];
		}),
	);
	assert.notEqual(first, second);
});
