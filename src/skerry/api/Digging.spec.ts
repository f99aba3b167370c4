import { createSculptor, loadWorld, mergeSave, presets, saveWorld, type World } from "..";
import { createRng } from "../noise/Rng";
import { expectThat } from "../testing/Expectations";
import { grow, QUICK, sized } from "../testing/Fixtures";
import { ballsAround, saveOfFormat2, type TestBall } from "../testing/Format2";
import { SETS } from "../world/edits/EditSets";
import { modelOf } from "./Arguments";

const v = (x: number, y: number, z: number) => new Vector3(x, y, z);
const plain = () => grow({ ...presets.hills({ size: 64, amplitude: 0 }), floor: -100, seaLevel: -60, seabed: -70 });
const levelOf = (world: World) => world.sample(5, 5)!.height;
const total = (amounts: Record<string, number>) => {
	let sum = 0;
	for (const [, amount] of pairs(amounts)) sum += amount;
	return sum;
};
const ballsIn = (world: World) => {
	let count = 0;
	for (const [, { entries }] of modelOf(world).edits.entriesOf(SETS.balls).blocks) count += entries.size();
	return count;
};

/** What all the balls make of a point, with nothing forgotten. */
function isTrulySolid(balls: TestBall[], level: number, point: Vector3) {
	for (const index of $range(balls.size() - 1, 0, -1)) {
		const { position, radius, isFill, isUndone } = balls[index];
		if (!isUndone && point.sub(position).Magnitude < radius) return isFill;
	}
	return point.Y < level;
}

/** Expects every seeded point to be as the balls made it, or as they made some point within a distance of it. */
function expectWithinOf(world: World, balls: TestBall[], middle: Vector3, studs: number) {
	const [rng, level] = [createRng(5), levelOf(world)];
	const direction = () => v(rng(-1, 1), rng(-1, 1), rng(-1, 1));
	for (const index of $range(1, sized(3000, 10_000))) {
		const point = middle.add(direction().mul(27));
		const isSolid = world.isSolid(point);
		let isNear = isTrulySolid(balls, level, point) === isSolid;
		for (let tries = 0; !isNear && tries < 300; tries++)
			isNear = isTrulySolid(balls, level, point.add(direction().Unit.mul(studs * rng(0.3, 1)))) === isSolid;
		assert(isNear, `the ground at ${point} has moved by over ${studs} studs`);
		if (index % 50 === 0) task.wait();
	}
}

export = () => {
	it("holds one ball, and pays the same, however often one spot is dug and filled", () => {
		const world = plain();
		const sculptor = createSculptor(world, { author: 1 });
		const ball = { position: v(150, levelOf(world) - 20, 150), radius: 6 };
		const first = total(sculptor.dig(ball));
		for (const index of $range(1, 500)) {
			expect(total(sculptor.fill({ ...ball, surface: "Brick" }))).to.equal(first);
			expect(sculptor.dig(ball).Brick).to.equal(first);
			if (index % 50 === 0) task.wait();
		}
		expect(ballsIn(world)).to.equal(1);
		for (const index of $range(1, 100)) {
			expect(sculptor.undo()).to.equal("done");
			expect(world.isSolid(ball.position)).to.equal(index % 2 === 1);
		}
	});

	it("does not grow the save by digs that are undone, nor pay for their ground again, also after a load", () => {
		const world = plain();
		const sculptor = createSculptor(world);
		const ball = { position: v(150, levelOf(world) - 20, 150), radius: 6 };
		const pair = () => {
			const paid = total(sculptor.dig(ball));
			expect(world.isSolid(ball.position)).to.equal(false);
			sculptor.undo();
			return paid;
		};
		const whole = pair();
		expectThat(whole, ">", 800);
		const length = saveWorld(world).size();
		for (const _ of $range(1, 300)) expect(pair()).to.equal(0);
		expect(saveWorld(world).size()).to.be.near(length, 8);

		const other = createSculptor(loadWorld(saveWorld(world)));
		const beside = total(other.dig({ ...ball, position: ball.position.add(v(3, 0, 0)) }));
		expect(beside).to.be.near(0.37 * whole, 0.05 * whole);
		expect(total(other.dig(ball))).to.equal(0);
		other.fill(ball);
		expect(total(other.dig(ball))).to.equal(whole);
	});

	it("never pays more of a surface than fills have returned of it", () => {
		const world = plain();
		const [sculptor, rng] = [createSculptor(world), createRng(5)];
		const [filled, dug]: Record<string, number>[] = [{}, {}];
		const add = (sum: Record<string, number>, amounts: Record<string, number>) => {
			for (const [name, studs] of pairs(amounts)) sum[name] = (sum[name] ?? 0) + studs;
		};
		const surfaces = ["Salt", "Ice"];
		for (const site of $range(0, 11)) {
			const near = () =>
				v(40 + 45 * (site % 4), levelOf(world), 40 + 45 * site.idiv(4)).add(v(rng(-3, 3), rng(-3, 3), 0));
			if (site % 3 === 0) sculptor.dig({ position: near(), radius: 3 });
			for (const surface of surfaces)
				add(filled, sculptor.fill({ position: near(), radius: rng(4, 8), surface }));
			for (const _ of $range(1, 6)) add(dug, sculptor.dig({ position: near(), radius: 9 }));
		}
		for (const [name, studs] of pairs(filled)) {
			expectThat(dug[name], "<=", studs);
			expectThat(dug[name], ">", studs / 4);
		}
	});

	it("remembers only so many digs that were undone all over a block", () => {
		const world = plain();
		const [sculptor, rng] = [createSculptor(world), createRng(1)];
		for (const index of $range(1, 600)) {
			sculptor.dig({ position: v(rng(20, 300), levelOf(world) - 9, rng(20, 300)), radius: 4 });
			sculptor.undo();
			if (index % 100 === 0) saveWorld(world);
		}
		expect(ballsIn(world)).to.equal(128);
	});

	it("keeps a tunnel whole that was dug in the shortest steps", () => {
		const world = plain();
		const [sculptor, y] = [createSculptor(world), levelOf(world) - 20];
		for (const x of $range(100, 130, 0.25)) sculptor.dig({ position: v(x, y, 150), radius: 6 });
		for (const x of $range(100, 130)) expect(world.isSolid(v(x, y + 5.5, 150))).to.equal(false);
	});

	it("stays within two studs of every dig and fill of a crowded spot, and loads as it was", () => {
		const world = plain();
		const middle = v(150, levelOf(world) - 10, 150);
		const sculptor = createSculptor(world);
		const made = ballsAround(middle, sized(2500, 10_000), [3, 8]).filter(({ position, radius, isFill }, index) => {
			if (index % 20 === 0) task.wait();
			return total(isFill ? sculptor.fill({ position, radius }) : sculptor.dig({ position, radius })) > 0;
		});
		expectThat(ballsIn(world), "<", made.size() / 3);
		expectWithinOf(world, made, middle, 2);
		const [loaded, rng] = [loadWorld(saveWorld(world, QUICK), QUICK), createRng(2)];
		for (const _ of $range(1, 2000)) {
			const point = middle.add(v(rng(-25, 25), rng(-25, 25), rng(-25, 25)));
			expect(loaded.isSolid(point)).to.equal(world.isSolid(point));
		}
	});

	it("opens a crowded save of format 2 within half a stud, and stays so through a save of its own", () => {
		const world = plain();
		const middle = v(150, levelOf(world) - 10, 150);
		const balls = ballsAround(middle, sized(4000, 50_000), [2, 8]).map((ball, index) => ({
			...ball,
			isUndone: index % 5 === 0,
		}));
		const opened = loadWorld(saveOfFormat2(world.recipe, balls), QUICK);
		expectThat(ballsIn(opened), "<", sized(2600, 5000));
		expectWithinOf(loadWorld(saveWorld(opened, QUICK), QUICK), balls, middle, 0.5);
	});

	it("brings back on another server what an undone fill had covered there", () => {
		const [first, second] = [plain(), plain()];
		const sculptor = createSculptor(first, { author: 1 });
		const position = v(150, levelOf(first) - 20, 150);
		sculptor.dig({ position, radius: 5 });
		sculptor.fill({ position, radius: 7 });
		const filled = saveWorld(first);
		mergeSave(second, filled);
		expect(ballsIn(second)).to.equal(1);
		sculptor.undo();
		for (const text of [saveWorld(first), filled]) {
			mergeSave(second, text);
			expect(second.isSolid(position)).to.equal(false);
		}
	});
};
