// The parts that the shipped buildings share.
import { at, look, type Kit, type Look } from "./Kit";

/** Studs. The door is wide and tall enough for any avatar. */
export const [WALL, PLINTH, DOOR_WIDTH, DOOR_HEIGHT] = [0.8, 0.7, 4.4, 7];
const EAVES = 1.4;

export const TIMBER = look("Timber", "5a4130", "Wood");
export const STONE = look("Stone", "85827b", "Cobblestone");
export const GLASS = look("Window", "7fa6b8", "Glass");

export const SHADE = look("Window", "3c2f2a", "SmoothPlastic");

export function addWalls(kit: Kit, plaster: Look, width: number, depth: number, height: number): void {
	const middle = PLINTH + height / 2;
	const front = (WALL - depth) / 2;
	const beside = (width - DOOR_WIDTH) / 2;
	kit.add(plaster, at(width, height, WALL), new CFrame(0, middle, -front));
	kit.add(plaster, at(DOOR_WIDTH, height - DOOR_HEIGHT, WALL), new CFrame(0, middle + DOOR_HEIGHT / 2, front));
	kit.add(TIMBER, at(width + 0.2, 0.7, WALL + 0.4), new CFrame(0, PLINTH + DOOR_HEIGHT + 0.3, front));
	for (const side of [-1, 1]) {
		const x = (side * (width - WALL)) / 2;
		const window = (side * (DOOR_WIDTH + beside)) / 2;
		kit.add(plaster, at(WALL, height, depth - 2 * WALL), new CFrame(x, middle, 0));
		kit.add(plaster, at(beside, height, WALL), new CFrame(window, middle, front));
		kit.add(
			TIMBER,
			at(0.6, DOOR_HEIGHT, WALL + 0.3),
			new CFrame((side * DOOR_WIDTH) / 2, PLINTH + DOOR_HEIGHT / 2, front),
		);
		for (const z of [front, -front]) kit.add(TIMBER, at(1.2, height, 1.2), new CFrame(x, middle, z));
		for (const frame of [
			new CFrame(window, PLINTH + 4.4, front),
			CFrame.Angles(0, math.pi / 2, 0).add(at(x, PLINTH + 4.4, 0)),
		]) {
			kit.add(TIMBER, at(3.1, 3.3, WALL + 0.2), frame);
			kit.add(GLASS, at(2.3, 2.5, WALL + 0.35), frame);
		}
	}
}

/** `frame` is at the middle of the walls' top, with its X along the ridge. */
function addRoof(
	kit: Kit,
	plaster: Look,
	tiles: Look,
	frame: CFrame,
	length: number,
	span: number,
	height: number,
	hasChimney = true,
): void {
	const pitch = math.atan2(height, span / 2);
	const slope = math.sqrt(height * height + (span * span) / 4) + EAVES;
	for (const turn of [0, math.pi]) {
		const half = frame.mul(CFrame.Angles(0, turn, 0));
		kit.add(plaster, at(length, height, span / 2), half.mul(new CFrame(0, height / 2, -span / 4)), "WedgePart");
		const fromRidge = half.mul(new CFrame(0, height, 0)).mul(CFrame.Angles(-pitch, 0, 0));
		kit.add(
			kit.shade(tiles, 0.03),
			at(length + 2 * EAVES, 0.7, slope),
			fromRidge.mul(new CFrame(0, 0.35, -slope / 2)),
		);
	}
	kit.add(
		TIMBER,
		at(length + 2 * EAVES + 0.4, 0.9, 0.9),
		frame.mul(new CFrame(0, height + 0.5, 0)).mul(CFrame.Angles(math.pi / 4, 0, 0)),
	);
	if (!hasChimney) return;
	kit.add(
		{ ...STONE, name: "Chimney" },
		at(2.2, height + 1, 2.2),
		frame.mul(new CFrame(0.28 * length, height / 2 + 2, 0.17 * span)),
	);
}

export function addPlinth(kit: Kit, width: number, depth: number): void {
	kit.add({ ...STONE, name: "Plinth" }, at(width + 1, PLINTH, depth + 1), new CFrame(0, PLINTH / 2, 0));
}

/** Four plain walls around a floor's middle, with a doorway in the front. */
export function addShell(
	kit: Kit,
	wall: Look,
	floor: Vector3,
	{ X: width, Y: height, Z: depth }: Vector3,
	door = DOOR_HEIGHT,
): void {
	const front = (WALL - depth) / 2;
	const beside = (width - DOOR_WIDTH) / 2;
	kit.block(wall, floor.add(at(0, 0, -front)), at(width, height, WALL));
	kit.block(wall, floor.add(at(0, door, front)), at(DOOR_WIDTH, height - door, WALL));
	for (const side of [-1, 1]) {
		kit.block(wall, floor.add(at((side * (width - WALL)) / 2, 0, 0)), at(WALL, height, depth - 2 * WALL));
		kit.block(wall, floor.add(at((side * (DOOR_WIDTH + beside)) / 2, 0, front)), at(beside, height, WALL));
	}
}

/** A roof over walls whose top is at `y`. With `isGabled` its gable faces the street. */
export function addRoofOver(
	kit: Kit,
	wall: Look,
	tiles: Look,
	y: number,
	size: Vector3,
	isGabled: boolean,
	hasChimney = true,
): void {
	const frame = CFrame.Angles(0, isGabled ? math.pi / 2 : 0, 0).add(at(0, y, 0));
	addRoof(kit, wall, tiles, frame, isGabled ? size.Z : size.X, isGabled ? size.X : size.Z, size.Y, hasChimney);
}
