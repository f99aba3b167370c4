import { buildTestPlace } from "../toolchain/Builds.js";
import { Failure } from "../toolchain/Failure.js";
import { runJob } from "../toolchain/Headless.js";

interface Finding {
	name: string;
	value: number;
	target: string;
	holds: boolean;
}

const SURVEYS = ["island", "highlands", "mainland", "places", "guides", "roads", "caves", "mixes"];

/** Measures what the presets promise over many seeds: 100, or as many as the first argument says. */
export async function main([typed = "100", ...only]: string[]): Promise<void> {
	const count = Number(typed);
	if (!Number.isInteger(count) || count < 2 || count > 500)
		throw new Failure(`The count is ${typed}; it must be 2 to 500.`);
	const presets = SURVEYS.filter((name) => only.length === 0 || only.some((wanted) => wanted.toLowerCase() === name));
	if (presets.length === 0)
		throw new Failure(`There is no survey of ${only.join(" or ")}. Allowed: ${SURVEYS.join(", ")}.`);
	const place = await buildTestPlace();
	for (const preset of presets) {
		const findings = await runJob<Finding[]>("Survey", { place, preset, count });
		console.log(`\n${preset}`);
		for (const { name, value, target, holds } of findings)
			console.log(`${name.padEnd(46)}${`${+value.toFixed(3)}`.padEnd(8)}${target}${holds ? "" : "   MISSED"}`);
		if (!findings.every(({ holds }) => holds)) process.exitCode = 1;
	}
}
