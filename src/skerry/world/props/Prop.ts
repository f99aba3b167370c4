import type { ScatterRule } from "./Rules";

export interface Prop {
	/** The same in every server, after every load and through every edit: its model and cell, such as "pine:12:-40". */
	readonly id: string;
	readonly rule: ScatterRule;
	/** World studs. */
	readonly x: number;
	readonly z: number;
	/** Only a prop in a cave has this: about the height of its floor. */
	readonly y?: number;
	/** Only a fixed building has this: the height that it stands at. */
	readonly level?: number;
	/** Radians about the vertical. */
	readonly turn: number;
	readonly scale: number;
}

export interface PropId {
	readonly id: string;
	readonly model: string;
	readonly x: number;
	readonly z: number;
	/** What the set of removed props holds for it. */
	readonly member: number[];
}
