import { CANCELLED, createPace, JOB_BUDGET, type Pace } from "../Pace";

const History = game.GetService("ChangeHistoryService");
const INTERRUPTED = "Studio interrupted Skerry. Stop any playtest, and undo once to take back what was half done.";

interface Work {
	/** Undefined once Studio has ended the recording. */
	id?: string;
	/** It is in the place for as long as any of the work's changes are, and so shows whether Studio has taken them back. */
	readonly marker: Instance;
	readonly restore?: (pace: Pace) => void;
}

let isCancelling = false;
let work: Work | undefined;
/** The id of the last recording that was begun. */
let lastId: string | undefined;

const isOpen = (id: string | undefined): id is string => id !== undefined && History.IsRecordingInProgress(id);

/** True, once, if Studio has ended the recording that is being made. What it does on an undo meanwhile is not documented. */
export function takeLostRecording(): boolean {
	if (work?.id === undefined || isOpen(work.id)) return false;
	work.id = undefined;
	return true;
}

/** Takes back all that the open recording has changed, if there is one. */
function cancelRecording(): void {
	if (!History.IsRecordingInProgress()) return;
	isCancelling = true;
	History.FinishRecording("", Enum.FinishRecordingOperation.Cancel);
	task.defer(() => (isCancelling = false));
}

/** Studio may report a cancelled recording as an undo. This is true while it does. */
export function isOwnUndo(): boolean {
	return isCancelling;
}

/** Undefined during a playtest. */
function begin(name: string): string | undefined {
	// Finishing has no effect during a playtest, and a recording that was left open would block all later ones.
	if (isOpen(lastId)) History.FinishRecording(lastId, Enum.FinishRecordingOperation.Commit);
	else cancelRecording();
	const id = game.GetService("RunService").IsEdit() ? History.TryBeginRecording(`Skerry: ${name}`) : undefined;
	lastId = id ?? lastId;
	return id;
}

function commit({ id, marker }: Work): void {
	marker.Parent = undefined;
	History.FinishRecording(id!, Enum.FinishRecordingOperation.Commit);
}

/** Yields until the place is as it was before some work, which may be after a playtest has ended. */
function takeBack(failed: Work, restore: (pace: Pace) => void): void {
	const isLost = (): boolean => !isOpen(failed.id);
	while (failed.marker.Parent) {
		if (isLost()) failed.id = begin("take back");
		if (isLost()) {
			task.wait();
			continue;
		}
		const [ok, problem] = pcall(restore, createPace(JOB_BUDGET, isLost));
		if (problem === CANCELLED) continue;
		commit(failed);
		if (!ok) error(problem, 0);
	}
}

/** Takes back the work in hand at once, for a plugin that is being unloaded. */
export function abandonWork(): void {
	if (!work?.restore || !isOpen(work.id)) return cancelRecording();
	work.restore(() => {});
	commit(work);
}

/**
 * Makes all that `change` does one step of Studio's undo. If it throws, all of it is taken back: by `restore`, which work
 * that takes long must give, or else by Studio. `change` is given a function that throws if Studio has ended the recording
 * meanwhile, to call after it has yielded.
 */
export function record(name: string, change: (expectOpen: () => void) => void, restore?: (pace: Pace) => void): void {
	const id = begin(name) ?? error("Skerry cannot change the place now. If a playtest is running, stop it.", 0);
	const own: Work = { id, marker: new Instance("Folder"), restore };
	work = own;
	own.marker.Name = "SkerryAtWork";
	own.marker.Parent = game.GetService("ServerStorage");
	const expectOpen = (): void => (isOpen(id) ? undefined : error(CANCELLED, 0));
	const [ok, problem] = pcall(() => {
		change(expectOpen);
		expectOpen();
	});
	if (ok) commit(own);
	else if (restore) takeBack(own, restore);
	else cancelRecording();
	work = undefined;
	if (!ok) error(own.marker.Parent ? INTERRUPTED : problem, 0);
}

/** Returns what `change` does, which must not yield, and takes back whatever it changed. */
export function rehearse<T>(change: () => T): T {
	let result: T | undefined;
	const [, problem] = pcall(record, "measure", () => {
		result = change();
		error(CANCELLED, 0);
	});
	return result ?? error(problem, 0);
}
