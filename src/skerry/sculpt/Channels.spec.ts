import { mergeSave, saveWorld } from "..";
import { modelOf } from "../api/Arguments";
import { cellRect } from "../core/Rect";
import { shaped } from "../testing/Fixtures";
import { CHANNEL_LIST, type EditChannel } from "../world/edits/EditChannels";
import { History } from "./History";
import { OpenStroke } from "./OpenStroke";

export = () => {
	const wear: EditChannel = {
		name: "wear",
		bytes: 2,
		read: buffer.readu16,
		write: buffer.writeu16,
		unedited: 0,
		isValid: (value) => value < 1000,
	};
	const channels = CHANNEL_LIST as EditChannel[];
	beforeAll(() => channels.push(wear));
	afterAll(() => channels.pop());

	it("locks, undoes, saves and merges a new kind of edit, given only its entry in the table", () => {
		const world = shaped(8, () => 0);
		const model = modelOf(world);
		const [stroke, history] = [new OpenStroke(model, () => false), new History(model, 100, 0)];
		const savedValue = () => {
			const other = shaped(8, () => 0);
			mergeSave(other, saveWorld(world));
			return modelOf(other).edits.get(wear, 3, 4);
		};
		stroke.reshape({ rect: cellRect(3, 4), covers: () => true, apply: (x, z) => stroke.write(wear, x, z, 700) });
		expect([model.edits.get(wear, 3, 4), savedValue(), model.edits.locks.size()].join()).to.equal("700, 0, 1");
		history.record(stroke.close());
		expect(savedValue()).to.equal(700);
		expect([history.undo(), savedValue()].join()).to.equal("done, 0");
	});
};
