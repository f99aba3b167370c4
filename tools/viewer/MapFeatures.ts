import type { Feature, Grid, Point } from "../preview/Types.js";

type Context = CanvasRenderingContext2D;

const PLOT_STUDS = 20;
const WATER_KINDS = ["bay", "lake", "river"];

function drawWays(context: Context, features: Feature[], studsAPixel: number): void {
	const stroke = (kinds: string[], color: string, studs: number): void => {
		Object.assign(context, { strokeStyle: color, lineWidth: Math.max(studs, (studs * studsAPixel) / 5) });
		for (const { path } of features.filter(({ kind }) => kinds.includes(kind))) {
			context.beginPath();
			for (const [x, , z] of path!) context.lineTo(x, z);
			context.stroke();
		}
	};
	Object.assign(context, { lineCap: "round", lineJoin: "round" });
	stroke(["road", "site"], "#7a6040", 13);
	stroke(["road", "site"], "#e6d2a4", 9);
	context.lineCap = "butt";
	stroke(["bridge"], "#3d2a1a", 17);
	stroke(["bridge"], "#b88a52", 10);
}

function drawSite(context: Context, { position: [x, , z], radius, plots }: Feature, studsAPixel: number): void {
	Object.assign(context, { fillStyle: "#fff3cf38", strokeStyle: "#fff3cfa0", lineWidth: studsAPixel });
	context.beginPath();
	context.arc(x, z, radius!, 0, 2 * Math.PI);
	context.fill();
	context.stroke();
	context.fillStyle = "#a8503a";
	for (const { position, facing } of Array.isArray(plots) ? plots : []) {
		context.save();
		context.transform(facing[0], facing[2], -facing[2], facing[0], position[0], position[2]);
		context.fillRect(-PLOT_STUDS / 2, -PLOT_STUDS / 2, PLOT_STUDS, PLOT_STUDS);
		context.restore();
	}
}

/** Where a name is written: over a site, and halfway along a river. */
function anchorOf({ kind, position, radius, path }: Feature): Point {
	if (kind === "site") return [position[0], position[1], position[2] - radius!];
	return kind === "river" ? path![path!.length >> 1] : position;
}

/** Draws the sites, roads, bridges and names on a map of the grid, which is Node's canvas or a browser's. */
export function drawFeatures<Map extends { width: number; getContext(kind: "2d"): unknown }>(
	map: Map,
	{ west, north, step, width }: Grid,
	features: Feature[],
): Map {
	const context = map.getContext("2d") as Context;
	const studsAPixel = (width * step) / map.width;
	const toPixel = ([x, , z]: number[]): [number, number] => [
		(x - west + step / 2) / studsAPixel,
		(z - north + step / 2) / studsAPixel,
	];
	context.setTransform(1 / studsAPixel, 0, 0, 1 / studsAPixel, ...toPixel([0, 0, 0]));
	for (const feature of features) if (feature.kind === "site") drawSite(context, feature, studsAPixel);
	drawWays(context, features, studsAPixel);

	context.resetTransform();
	const size = Math.max(10, Math.round(map.width / 58));
	Object.assign(context, { textAlign: "center", strokeStyle: "#141c26", lineWidth: size / 4 });
	for (const feature of features) {
		const { kind, name } = feature;
		if (name === undefined) continue;
		const isWater = WATER_KINDS.includes(kind);
		context.font = `${isWater ? "italic " : ""}bold ${size}px "DejaVu Sans", Arial, sans-serif`;
		context.fillStyle = isWater ? "#d4efff" : "white";
		const half = Math.min(context.measureText(name).width, map.width / 3) / 2;
		const [x, z] = toPixel(anchorOf(feature));
		const place = [
			Math.min(Math.max(x, half + 4), map.width - half - 4),
			Math.max(z - size / 3, size),
			2 * half,
		] as const;
		context.strokeText(name, ...place);
		context.fillText(name, ...place);
	}
	return map;
}
