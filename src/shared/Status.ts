import { ReplicatedStorage, RunService } from "@rbxts/services";

/** What the server tells every client, through ReplicatedStorage, so that late joiners have it too. */
export interface Status {
	/** "open" once players are let in, and "ready" once the whole map is built. */
	State: "loading" | "open" | "ready" | "failed";
	Progress: number;
	/** What is being done, or what went wrong. */
	Step: string;
	Style: string;
	CellSize: number;
	/** The corners of the box that has the map's ground. */
	Low: Vector3;
	High: Vector3;
	/** What players should know about saving, such as why their changes are not being kept; usually empty. */
	SaveNotice: string;
}

const STATUS_PREFIX = "Skerry";
/** An attribute of each Player. */
export const MAY_SCULPT = "MaySculpt";

function holderOf(name: keyof Status): StringValue {
	if (!RunService.IsServer()) return ReplicatedStorage.WaitForChild(STATUS_PREFIX + name) as StringValue;
	const holder = new Instance("StringValue");
	holder.Name = STATUS_PREFIX + name;
	holder.Parent = ReplicatedStorage;
	return holder;
}

/** The rest are attributes, but under server authority one of over 50 characters does not reach the clients. */
const LONG_TEXTS: { [Name in keyof Status]?: StringValue } = {
	Step: holderOf("Step"),
	SaveNotice: holderOf("SaveNotice"),
};

export function setStatus<K extends keyof Status>(name: K, value: Status[K]): void {
	const holder: StringValue | undefined = LONG_TEXTS[name];
	if (holder) holder.Value = value as string;
	else ReplicatedStorage.SetAttribute(STATUS_PREFIX + name, value);
}

export function getStatus<K extends keyof Status>(name: K): Status[K] | undefined {
	return (LONG_TEXTS[name]?.Value ?? ReplicatedStorage.GetAttribute(STATUS_PREFIX + name)) as Status[K] | undefined;
}

export function statusChanged(name: keyof Status): RBXScriptSignal {
	return (
		LONG_TEXTS[name]?.GetPropertyChangedSignal("Value") ??
		ReplicatedStorage.GetAttributeChangedSignal(STATUS_PREFIX + name)
	);
}
