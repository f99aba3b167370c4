import { fromBase64, toBase64 } from "../base/Base64";
import { expectKind } from "../base/Kinds";
import type { ClassModel } from "../core/ClassModel";
import { toEnumItem } from "../core/Values";

const ZSTD_MAGIC = "\x28\xb5\x2f\xfd";
const SIZE_FLAG = 0x80;
/** A header and one empty block. Lune gives this one frame a header of another kind. */
const EMPTY_FRAME = ZSTD_MAGIC + string.char(0, 0, 1, 0, 0);

function zstdFrame(input: buffer, algorithm: unknown): string {
	toEnumItem("CompressionAlgorithm", algorithm);
	return buffer.tostring(expectKind(input, "buffer", "input"));
}

/** Roblox only opens a frame that states its size, and Lune's do not: it goes in after the six bytes of header. */
function compress(text: string, level: number): buffer {
	if (!(level >= -7 && level <= 22)) error("Compression level must be -7 to 22", 0);
	const frame = text === "" ? EMPTY_FRAME : lune.serde.compress("zstd", text, level);
	const descriptor = frame.byte(5)[0];
	assert(descriptor < 0x20, "the frame states its size already");
	return buffer.fromstring(
		ZSTD_MAGIC +
			string.char(descriptor + SIZE_FLAG) +
			frame.sub(6, 6) +
			string.pack("<I4", text.size()) +
			frame.sub(7),
	);
}

function statedSize(frame: string): number | undefined {
	if (frame.size() < 10 || frame.sub(1, 4) !== ZSTD_MAGIC || frame.byte(5)[0] < 0x20) return undefined;
	if ((frame.byte(5)[0] & 0xe3) !== SIZE_FLAG)
		error("The headless engine only models its own kind of Zstd header", 0);
	return buffer.readu32(buffer.fromstring(frame), 6);
}

export const EncodingService: ClassModel = {
	methods: {
		Base64Encode: (_, input: buffer) => toBase64(expectKind(input, "buffer", "Base64Encode")),
		Base64Decode: (_, input: buffer) => fromBase64(expectKind(input, "buffer", "Base64Decode")),
		CompressBuffer: (_, input: buffer, algorithm: unknown, level = 1) =>
			compress(zstdFrame(input, algorithm), level),
		GetDecompressedBufferSize: (_, input: buffer, algorithm: unknown) => statedSize(zstdFrame(input, algorithm)),
		DecompressBuffer: (_, input: buffer, algorithm: unknown) => {
			const frame = zstdFrame(input, algorithm);
			if (statedSize(frame) === undefined) error("The compressed data does not state its size", 0);
			return buffer.fromstring(lune.serde.decompress("zstd", frame));
		},
		ComputeStringHash: (_, input: string, algorithm: unknown) => {
			const name = toEnumItem("HashAlgorithm", algorithm).Name.lower();
			const hex = lune.serde.hash(name, expectKind(input, "string", "ComputeStringHash"));
			return hex.gsub("..", (pair) => string.char(tonumber(pair, 16)!))[0];
		},
	},
};
