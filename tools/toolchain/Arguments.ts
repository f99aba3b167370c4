import { resolve } from "node:path";
import { InvalidArgumentError, type Command } from "commander";
import { Failure } from "./Failure.js";

export type Setting = [string, string];

/** PowerShell drops the `--` of `npm start -- --flag`, and npm then takes the flags as settings of its own. */
export function parseFlags(command: Command, args: string[]): Command {
	const taken = command.options.find((option) => `npm_config_${option.name().replaceAll("-", "_")}` in process.env);
	if (taken)
		throw new Failure(
			`npm kept ${taken.long} for itself. Put -- before your flags, and in PowerShell type npm.cmd in place of npm: ${command.name().replace("npm", "npm.cmd")} ${taken.long} ...`,
		);
	return command.parse(args, { from: "user" });
}

export function wholeNumber(min: number, max: number): (text: string) => number {
	return (text) => {
		const value = Number(text);
		if (Number.isInteger(value) && value >= min && value <= max) return value;
		throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
	};
}

export function addSetting(text: string, settings: Setting[] = []): Setting[] {
	const [, name, value] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? [];
	if (name === undefined) throw new InvalidArgumentError("It must be NAME=VALUE.");
	return [...settings, [name, value]];
}

/** npm runs scripts in the project's root, and keeps the folder that it was called from in INIT_CWD. */
export function userPath(typed: string): string {
	return resolve(process.env.INIT_CWD ?? ".", typed);
}
