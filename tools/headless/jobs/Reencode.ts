import { encodePhysicsGrid } from "../voxels/PhysicsGrid";
import { decodeSmoothGrid, encodeSmoothGrid } from "../voxels/SmoothGrid";
import { VoxelGrid } from "../voxels/VoxelGrid";

/** Decodes a file that holds a raw SmoothGrid and encodes it again, and its PhysicsGrid too if `physics` names that. */
export function run({ file, physics }: { file: string; physics?: string }): { isSame: boolean } {
	const [bytes, grid] = [lune.fs.readFile(file), new VoxelGrid(() => 0)];
	decodeSmoothGrid(bytes, grid);
	const hasSamePhysics = physics === undefined || encodePhysicsGrid(grid) === lune.fs.readFile(physics);
	return { isSame: encodeSmoothGrid(grid) === bytes && hasSamePhysics };
}
