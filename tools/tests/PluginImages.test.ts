import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import sharp from "sharp";
import { readHeightmap } from "../designs/DesignImage.js";
import { DesignLibrary } from "../designs/DesignLibrary.js";
import { readImageFile } from "../designs/ImageFile.js";
import { buildPlace, buildPlugin } from "../toolchain/Builds.js";
import { runJob } from "../toolchain/Headless.js";
import { scratchFolder } from "./Support.js";

const library = await DesignLibrary.open();
after(() => library.close());

/** What the plugin's decoder makes of some files, by name. */
async function decode(contents: Map<string, Buffer>) {
	const folder = scratchFolder();
	const files = [...contents].map(([name, bytes]) => (writeFileSync(join(folder, name), bytes), join(folder, name)));
	const input = { place: await buildPlace(), plugin: await buildPlugin(), files };
	const results = await runJob<{ refusal?: string; width?: number; height?: number }[]>("Decode", input);
	return results.map((result, index) => ({ ...result, file: files[index] }));
}

const REASONS = /in colour|is flat|no heights|four channels|2 to 8192 a side/;

/** Returns how many both decoders read; they must refuse the others for the same reason. */
async function expectAgreement(contents: Map<string, Buffer>) {
	let read = 0;
	for (const { file, refusal, width, height } of await decode(contents)) {
		const theirs = await readHeightmap(library, file, "auto").catch((error: Error) => error.message);
		if (typeof theirs === "string") {
			assert.equal(REASONS.exec(refusal ?? "")?.[0], REASONS.exec(theirs)![0], file);
			continue;
		}
		// Only the command line reads elevation tiles.
		if (/in colour/.test(refusal ?? "") && (await readImageFile(file)).isMetres) continue;
		assert.deepEqual([refusal, width, height], [undefined, theirs.width, theirs.height], file);
		assert.ok(theirs.pixels.equals(readFileSync(`${file}.u16`)), file);
		read += 1;
	}
	return read;
}

function random(seed: number) {
	return (count: number) => (seed = (seed * 48_271) % 2_147_483_647) % count;
}

function chunk(name: string, contents: Buffer) {
	const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(name), contents, Buffer.alloc(4)]);
	bytes.writeUInt32BE(contents.length);
	// Gzip ends with the same checksum, and then a length.
	bytes.writeUInt32BE(gzipSync(bytes.subarray(4, -4)).subarray(-8).readUInt32LE(), bytes.length - 4);
	return bytes;
}

/** A PNG with right checksums around whatever it is given. */
function png(width: number, height: number, rest: number[], packed: Buffer) {
	const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, ...rest]);
	header.writeUInt32BE(width);
	header.writeUInt32BE(height, 4);
	return Buffer.concat([
		Buffer.from("89504e470d0a1a0a", "hex"),
		chunk("IHDR", header),
		chunk("IDAT", packed),
		chunk("IEND", Buffer.alloc(0)),
	]);
}

const GREY = [8, 0, 0, 0, 0];
const ROWS = Buffer.from(Array.from({ length: 41 * 40 }, (_, at) => (at % 41 === 0 ? (at / 41) % 5 : (at * at) % 23)));

test("the plugin reads a PNG of each depth, colour type and layout, and a raw file, as the command line does", async () => {
	const [width, height, next] = [53, 37, random(1)];
	const greys = Array.from(
		{ length: width * height },
		(_, at) => 2 * (at % width) + 3 * Math.floor(at / width) + next(9),
	);
	const rgba = Buffer.from(
		greys.flatMap((grey, at) => [grey, grey, grey, at % 97 === 0 || at < 4 * width ? 0 : 255]),
	);
	const contents = new Map<string, Buffer>();
	for (const progressive of [false, true]) {
		for (const hasAlpha of [false, true]) {
			const source = () =>
				sharp(rgba, { raw: { width, height, channels: 4 } })[hasAlpha ? "ensureAlpha" : "removeAlpha"]();
			for (const space of ["b-w", "grey16", "srgb", "rgb16"])
				contents.set(
					`${contents.size}.png`,
					await source().toColourspace(space).png({ progressive, adaptiveFiltering: true }).toBuffer(),
				);
			for (const colours of [4, 16, 256])
				contents.set(`${contents.size}.png`, await source().png({ progressive, colours }).toBuffer());
		}
	}
	for (const options of [{ level: 0 }, { strategy: 4 }, {}])
		contents.set(`${contents.size}.png`, png(40, 40, GREY, deflateSync(ROWS, options)));
	const raw = Buffer.from(Uint16Array.from({ length: 33 * 33 }, (_, at) => 50 * at).buffer);
	contents.set("little.raw", raw).set("big.r16", Buffer.from(raw).swap16());
	assert.equal(await expectAgreement(contents), contents.size);
});

const folders = process.env.HEIGHTMAPS;
test(
	"it agrees on each file in the folders of HEIGHTMAPS",
	{ skip: !folders && "HEIGHTMAPS names no folder" },
	async () => {
		for (const folder of folders!.split(",")) {
			const names = readdirSync(folder).filter((name) => /\.(png|raw|r16)$/.test(name));
			const read = await expectAgreement(new Map(names.map((name) => [name, readFileSync(join(folder, name))])));
			console.error(`${folder}: both read ${read} of ${names.length}, and refused the rest alike.`);
			assert.ok(read > 0);
		}
	},
);

test("it refuses a file that is cut off, too large, damaged or no heightmap, and says which", async () => {
	const whole = png(40, 40, GREY, deflateSync(ROWS));
	const cases: [string, Buffer, RegExp][] = [
		...[9, 20, 60, whole.length - 1].map((length): [string, Buffer, RegExp] => [
			`cut${length}.png`,
			whole.subarray(0, length),
			/cut off/,
		]),
		["short.png", png(40, 41, GREY, deflateSync(ROWS)), /cut off/],
		["empty.png", png(8192, 8192, [16, 6, 0, 0, 0], deflateSync(ROWS)), /cut off/],
		["wide.png", png(8193, 2, GREY, deflateSync(ROWS)).subarray(0, 33), /8193 x 2 pixels/],
		["flipped.png", Buffer.from(whole.map((byte, at) => (at === 70 ? byte ^ 1 : byte))), /damaged/],
		["photo.png", Buffer.from("ffd8ffe000104a46", "hex"), /not a PNG/],
		["odd.raw", Buffer.alloc(101), /not a square/],
		[
			"rgba.raw",
			Buffer.from(Uint16Array.from({ length: 256 }, (_, at) => (at % 4 === 3 ? 65_535 : at >> 2)).buffer),
			/four channels/,
		],
		["flat.raw", Buffer.alloc(32), /is flat/],
		[
			"red.png",
			await sharp({ create: { width: 4, height: 4, channels: 3, background: "red" } })
				.png()
				.toBuffer(),
			/in colour/,
		],
	];
	const results = await decode(new Map(cases.map(([name, bytes]) => [name, bytes])));
	cases.forEach(([name, , reason], index) => assert.match(results[index].refusal ?? "", reason, name));
});

test("no seeded damage behind a right checksum makes it hang, or fail without a reason of its own", async () => {
	const next = random(7);
	const contents = new Map<string, Buffer>();
	while (contents.size < 2000) {
		const packed = deflateSync(ROWS, [{ level: 0 }, { strategy: 4 }, {}, {}][next(4)]);
		for (let flips = next(4); flips > 0; flips--) packed[next(next(2) ? 40 : packed.length)] ^= 1 << next(8);
		const isOdd = next(3) === 0;
		const header = isOdd ? [2 ** next(5), next(7), 0, 0, next(2)] : GREY;
		contents.set(`${contents.size}.png`, png(isOdd ? next(30) : 40, isOdd ? next(30) : 40, header, packed));
	}
	const refusals = (await decode(contents)).flatMap(({ refusal }) => refusal ?? []);
	for (const refusal of refusals)
		assert.match(refusal, /\.png (cannot be used: it )?(is|has) [^:]+(: [a-z ,]+.*)?\.$/);
	assert.ok(refusals.length > 500 && refusals.length < 1900, `${refusals.length}`);
});
