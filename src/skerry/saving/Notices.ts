// What players are told about saving.
import type { Damage } from "./Link";

export interface Notice {
	readonly text: string;
	/** For Output only. */
	readonly details?: string;
}

export interface Health {
	readonly isAccessRefused: boolean;
	readonly isUnanswered: boolean;
	/** The error of the last request, if that failed. */
	readonly problem?: string;
	/** Of a key that edits should be written to, and of any other. */
	readonly areaDamage?: Damage;
	readonly otherDamage?: Damage;
}

const withoutStop = (text: string): string => text.gsub("%.$", "")[0];

export function notSaving(reason: string): string {
	return `Changes are not being saved: ${withoutStop(reason)}.`;
}

/** The most pressing one; undefined if all is well. */
export function noticeOf({
	isAccessRefused,
	isUnanswered,
	problem,
	areaDamage,
	otherDamage,
}: Health): Notice | undefined {
	if (isAccessRefused) return { text: notSaving("Studio has no access to API services") };
	if (isUnanswered || problem !== undefined) {
		const trouble = notSaving(isUnanswered ? "the DataStore did not answer" : "the DataStore is failing");
		return {
			text: `${trouble} This server keeps trying, and loses them only if it closes first.`,
			details: problem,
		};
	}
	if (areaDamage) {
		const text = `Changes to part of the map are not being saved. ${areaDamage.reason}`;
		return { text, details: `The key is ${areaDamage.key}.` };
	}
	if (!otherDamage) return undefined;
	const text = `Changes are being saved, but some may not be shown. ${otherDamage.reason}`;
	return { text, details: `The key is ${otherDamage.key}.` };
}
