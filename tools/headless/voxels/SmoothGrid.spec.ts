import { encodePhysicsGrid } from "./PhysicsGrid";
import { decodeSmoothGrid, encodeSmoothGrid } from "./SmoothGrid";
import { offsetOf, store, VoxelGrid } from "./VoxelGrid";

const hex = (bytes: string) => bytes.gsub(".", (byte) => "%02x".format(byte.byte()[0]))[0];

export = () => {
	it("writes a chunk's offset, its runs and a shoreline voxel as the format has them", () => {
		const grid = new VoxelGrid(() => 0);
		grid.fill({ x0: -64, y0: -32, z0: 0, x1: -61, y1: -31, z1: 1 }, 8, 0);
		store(grid.edit(-61, -32, 0), offsetOf(-61, -32, 0), 6, 0x40, 0xff);
		store(grid.edit(-60, -32, 0), offsetOf(-60, -32, 0), 0, 0, 0x7f);
		const encoded = encodeSmoothGrid(grid);
		expect(hex(encoded)).to.equal(`0105ffff00ffff00ffff00feff008802c64000ff417f${"80ff".rep(127)}80fa`);

		const copy = new VoxelGrid(() => 0);
		decodeSmoothGrid(encoded, copy);
		expect([...copy.read(-61, -32, 0)].join()).to.equal("6, 64, 255");
		expect(encodeSmoothGrid(copy)).to.equal(encoded);
	});

	it("lists the regions that ground or water touches, and apart from them those that are solid throughout", () => {
		const grid = new VoxelGrid(() => 0);
		expect(hex(encodePhysicsGrid(grid))).to.equal(`0203${"00".rep(12)}`);
		grid.fill({ x0: 3, y0: 3, z0: 0, x1: 4, y1: 4, z1: 1 }, 0, 255);
		expect(hex(encodePhysicsGrid(grid))).to.equal(`020300000002${"0000ff".rep(4)}${"00".rep(11)}01${"00".rep(8)}`);
		grid.fill({ x0: -1, y0: -1, z0: -1, x1: 9, y1: 9, z1: 9 }, 8, 0);
		const encoded = hex(encodePhysicsGrid(grid));
		expect(encoded.sub(1, 12)).to.equal("02030000001a");
		expect(encoded.sub(-40)).to.equal(`0000000000000001${"00".rep(12)}`);
	});
};
