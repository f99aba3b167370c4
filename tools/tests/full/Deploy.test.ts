import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { inProject } from "../../toolchain/Paths.js";
import { command, scratchFolder } from "../Support.js";

const KEY = "secret-key-123";

/** Deploys to a server on loopback that answers with each status in turn, and echoes the key when it refuses. */
async function deploy(statuses: number[], args: string[] = [], key = ` ${KEY}\n`) {
	const requests: { request: IncomingMessage; body: Buffer }[] = [];
	const server = createServer(async (request, response) => {
		requests.push({ request, body: await buffer(request) });
		const status = statuses[requests.length - 1] ?? statuses.at(-1)!;
		response.writeHead(status, { "retry-after": "0", location: "/elsewhere" });
		response.end(status === 200 ? '{"versionNumber":7}' : `No: ${request.headers["x-api-key"]}`);
	}).listen(0, "127.0.0.1");
	await once(server, "listening");
	const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
	const result = await command("deploy", ["--api-url", url, "--universe", "12", "--place", " 34", ...args], {
		ROBLOX_API_KEY: key,
	});
	server.close();
	assert.ok(!result.all.includes(KEY), result.all);
	return { ...result, requests };
}

test("publishes the built place, after waiting out throttling", async () => {
	const { exitCode, all, requests } = await deploy([429, 200]);
	assert.deepEqual([exitCode, all], [0, "Published version 7 of place 34."]);
	const { request, body } = requests[1];
	assert.equal(`${request.method} ${request.url}`, "POST /universes/v1/12/places/34/versions?versionType=Published");
	assert.deepEqual(
		[request.headers["x-api-key"], request.headers["content-type"]],
		[KEY, "application/octet-stream"],
	);
	assert.ok(body.equals(readFileSync(inProject("build/Skerry.rbxl"))));
});

for (const [status, message, tries] of [
	[401, /not accept the key/, 1],
	[403, /universe-places/, 1],
	[429, /throttling/, 4],
	[307, /HTTP 307/, 1],
] as const) {
	test(`explains HTTP ${status} without printing the key`, async () => {
		const { exitCode, all, requests } = await deploy([status]);
		assert.match(all, message);
		assert.deepEqual([exitCode, requests.length], [1, tries]);
	});
}

test("sends nothing without a usable key, or with a file that is too large", async () => {
	const file = join(scratchFolder(), "huge.rbxl");
	writeFileSync(file, Buffer.alloc(11 * 2 ** 20));
	for (const [args, key, message] of [
		[[], "", /ROBLOX_API_KEY/],
		[[], `${KEY}\nmore`, /Could not publish/],
		[["--file", file], KEY, /11\.0 MiB/],
	] as const) {
		const { exitCode, all, requests } = await deploy([200], [...args], key);
		assert.match(all, message);
		assert.deepEqual([exitCode, requests.length], [1, 0]);
	}
});
