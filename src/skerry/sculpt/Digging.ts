//!native
//!optimize 2
import { CHUNK } from "../core/Chunk";
import { forEachCell } from "../core/Rect";
import { distanceTo, type Volume } from "../grid/Volume";
import type { Point } from "../world/Coordinates";
import { ON } from "../world/edits/EditSets";
import { ballMember, isBall, type Ball } from "../world/volumes/Ball";
import { isInside } from "../world/volumes/Covering";
import { blendedHeight, shaftsIn } from "../world/volumes/Shafts";
import { AS_IT_WAS, isSolidAt, SOIL_DEPTH, solidityAt, type Shaft } from "../world/volumes/Solidity";
import { isEarlier } from "../world/volumes/Volumes";
import type { WorldModel } from "../world/WorldModel";
import type { History } from "./History";
import { refuseUnloaded } from "./OpenStroke";
import { findProtected, type Protection } from "./Protection";

/** Cubic studs, by the name of a surface. */
export type Amounts = Record<string, number>;

/** The least studs from a ball to a protected cell, as voxels beside the ball change too. */
const PROTECTED_MARGIN = 8;
/** A ball with a smaller radius is not made. */
const SMALLEST = 1;
/** The least studs between the points at which a ball's volume is measured. */
const FINEST_STEP = 1.5;
/** The most such points along its radius. */
const MOST_STEPS = 6;

/** The largest radius, up to the one wanted, that stays off every protected cell. */
function allowedRadius(model: WorldModel, { x, z }: Point, radius: number, isProtected?: Protection): number {
	if (!isProtected) return radius;
	const { coordinates, ground, recipe } = model;
	const gapTo = (cellX: number, cellZ: number): number => {
		const [centreX, centreZ] = coordinates.toStuds(cellX, cellZ);
		const dx = math.max(math.abs(centreX - x) - recipe.cellSize / 2, 0);
		const dz = math.max(math.abs(centreZ - z) - recipe.cellSize / 2, 0);
		return math.sqrt(dx * dx + dz * dz) - PROTECTED_MARGIN;
	};
	const cells: [number, number][] = [];
	forEachCell(coordinates.cellsOf({ x, z, radius: radius + PROTECTED_MARGIN }), (cellX, cellZ) => {
		if (gapTo(cellX, cellZ) < radius && ground.regionAt(cellX, cellZ)) cells.push([cellX, cellZ]);
	});
	return findProtected(cells, isProtected).reduce(
		(most, [cellX, cellZ]) => math.min(most, gapTo(cellX, cellZ)),
		radius,
	);
}

export function isClearOfProtected(model: WorldModel, { from, radius }: Ball, isProtected?: Protection): boolean {
	const { origin } = model.coordinates;
	return allowedRadius(model, { x: origin.x + from.x, y: 0, z: origin.z + from.z }, radius, isProtected) >= radius;
}

/** What a ball would do. */
interface Effect {
	/** Without the ground that a dig has paid for before. */
	readonly amounts: Amounts;
	readonly movesAny: boolean;
	/** True if a dig has to leave some of a fill, as that holds water back. */
	readonly leavesFill: boolean;
}

/** Makes the test of whether the ground at a point was dug once, and came back by an undo and not by a fill. */
function refundedIn({ balls }: WorldModel, ball: Ball, others: Ball[]): ((point: Point) => boolean) | undefined {
	const undone = balls.near(ball, "undone").filter(({ kind }) => kind === "dig");
	if (ball.kind === "fill" || undone.isEmpty()) return undefined;
	const fills = others.filter(({ kind }) => kind === "fill");
	return (point) =>
		undone.some(
			(dig) => isInside(dig, point) && !fills.some((fill) => fill.order > dig.edit.time && isInside(fill, point)),
		);
}

/**
 * The fill that the solid ground at a point counts as, if any. A fill takes over what earlier balls made, as those may be
 * forgotten under it, but not ground that is as it was generated. `generated` is the shaft without its balls.
 */
function fillAt(shaft: Shaft, generated: Shaft, y: number): Volume | undefined {
	const { x, z, volumes } = shaft;
	let latest: Volume | undefined;
	for (const index of $range(volumes.size() - 1, generated.volumes.size(), -1)) {
		const ball = volumes[index];
		if (distanceTo(ball, x, y, z, 0) >= 0) continue;
		if (ball.kind === "dig") return latest;
		latest ??= ball;
		if (ball.isRework) return latest;
	}
	return latest && solidityAt(generated, y)[0] <= 0 ? latest : undefined;
}

/** The points lie on one lattice for all balls of a size, so none is counted twice. `others` are the balls near it. */
function measure(model: WorldModel, ball: Ball, others: Ball[]): Effect {
	const { recipe, ground } = model;
	const { from: middle, radius } = ball;
	const step = math.max(FINEST_STEP, radius / MOST_STEPS);
	const first = (value: number): number => (math.ceil((value - radius) / step - 0.5) + 0.5) * step;
	const nameOf = (surface?: number): string => (surface !== undefined ? ground.surfaces[surface].name : "rock");
	const isRefunded = refundedIn(model, ball, others);
	const amounts: Amounts = {};
	const count = (name: string): number => (amounts[name] = (amounts[name] ?? 0) + step * step * step);
	let movesAny = false;
	let leavesFill = false;
	const shaftAt = shaftsIn(model, ball);
	const near = ground.volumes
		.meeting(ball, (other) => !isBall(other) || isInside(other, middle, radius))
		.sort(isEarlier);
	for (const x of $range(first(middle.x), middle.x + radius, step)) {
		for (const z of $range(first(middle.z), middle.z + radius, step)) {
			const [cellX, cellZ] = [math.floor(x / recipe.cellSize + 0.5), math.floor(z / recipe.cellSize + 0.5)];
			const region = ground.regionAt(cellX, cellZ);
			const room = radius * radius - (x - middle.x) ** 2 - (z - middle.z) ** 2;
			if (!region && room > 0) refuseUnloaded(model, cellX, cellZ);
			if (!region || room <= 0) continue;
			// Only a ball that a point is inside makes it solid or open.
			const volumes = near.filter(
				(other) => !isBall(other) || (other.from.x - x) ** 2 + (other.from.z - z) ** 2 < other.radius ** 2,
			);
			const after = shaftAt(region, x, z, blendedHeight(model, region, x, z), [...volumes, ball]);
			const before = { ...after, volumes: after.volumes.filter((volume) => volume !== ball) };
			const generated = { ...after, volumes: after.volumes.filter((volume) => !isBall(volume)) };
			const solidAt = (y: number): string => {
				const fill = fillAt(before, generated, y);
				if (fill) return nameOf(fill.surface);
				const [, madeOf] = solidityAt(generated, y);
				const isSoil = madeOf === AS_IT_WAS && after.ground - y < SOIL_DEPTH;
				return nameOf(isSoil ? ground.surface(region, cellX, cellZ) : undefined);
			};
			for (const y of $range(first(middle.y), math.min(middle.y + radius, recipe.ceiling), step)) {
				if ((y - middle.y) ** 2 >= room || y < recipe.floor) continue;
				const wasSolid = isSolidAt(before, y);
				if (ball.kind === "fill") {
					movesAny ||= !wasSolid;
					const name = nameOf(ball.surface);
					if (!wasSolid || (fillAt(after, generated, y) && solidAt(y) !== name)) count(name);
				} else if (wasSolid && isSolidAt(after, y)) leavesFill ||= y > after.ground;
				else if (wasSolid) {
					movesAny = true;
					if (!isRefunded?.({ x, y, z })) count(solidAt(y));
				}
			}
		}
	}
	return { amounts: movesAny ? amounts : {}, movesAny, leavesFill };
}

/** Digs a ball, or fills it with the surface that has `code`, as one step. If that would move nothing, it is no step. */
export function moveEarth(
	model: WorldModel,
	history: History,
	position: Point,
	wanted: number,
	code: number,
	isProtected?: Protection,
): Amounts {
	const { recipe, coordinates, edits, balls, ground, baseline } = model;
	const { origin } = coordinates;
	const { author } = history;
	const radius = allowedRadius(model, position, wanted, isProtected);
	if (radius < SMALLEST) return {};
	const middle = { x: position.x - origin.x, y: position.y - origin.y, z: position.z - origin.z };
	const ballAt = (time: number, isRework: boolean): Ball =>
		balls.create(ballMember(recipe, { middle, radius, code, time, isRework }), { time, author, value: ON });

	const trial = ballAt(0, false);
	const others = balls.near(trial, "on");
	const meetsOtherKind = others.some((other) => other.kind !== trial.kind && isInside(other, middle, radius));
	const { amounts, movesAny, leavesFill } = measure(model, ballAt(0, meetsOtherKind), others);
	if (!movesAny) return amounts;

	const latest = [...others, ...balls.near(trial, "undone")].reduce((most, { edit }) => math.max(most, edit.time), 0);
	const [cellX, cellZ] = trial.member;
	const region = ground.regionAt(cellX, cellZ);
	if (region) baseline.remember(region, cellX.idiv(CHUNK), cellZ.idiv(CHUNK));
	history.recordBall(ballAt(edits.nextTime(author, latest), meetsOtherKind && !leavesFill));
	return amounts;
}
