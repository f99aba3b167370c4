import { expectKind } from "../base/Kinds";
import { expectServer, type ClassModel } from "../core/ClassModel";
import { classNames } from "../core/Reflection";
import { createGuid } from "./HttpService";

export const DataModel: ClassModel = {
	get: {
		Workspace: (node) => node.engine.service("Workspace").instance,
		PlaceId: (node) => (node.engine.options.cloud ? 1 : 0),
		// Studio has neither, and a public server only the first.
		JobId: (node) => (node.engine.options.isStudio === false ? (node.state ??= createGuid()) : ""),
		PrivateServerId: () => "",
		PrivateServerOwnerId: () => 0,
		CreatorType: (node) =>
			node.engine.options.cloud?.groupId !== undefined ? Enum.CreatorType.Group : Enum.CreatorType.User,
		CreatorId: (node) => node.engine.options.cloud?.groupId ?? node.engine.options.cloud?.ownerId ?? 0,
	},
	methods: {
		GetService: (node, className: string) => node.engine.service(className).instance,
		IsLoaded: () => true,
		BindToClose: (node, handler: Callback) => {
			expectServer(node, "BindToClose");
			node.engine.closeHandlers.push(expectKind(handler, "function", "BindToClose"));
		},
	},
};

export const GroupService: ClassModel = {
	yieldingMethods: {
		GetGroupInfoAsync: (node, groupId: number) => {
			const { cloud } = node.engine.options;
			node.engine.scheduler.wait(cloud?.latencySeconds);
			if (cloud?.groupId !== expectKind<number>(groupId, "number", "GetGroupInfoAsync")) error("HTTP 400", 0);
			if (cloud.failures > 0) error("HTTP 500", 0);
			return {
				Name: "Group",
				Id: groupId,
				Owner: { Name: "Owner", Id: cloud.ownerId },
				EmblemUrl: "",
				Description: "",
				Roles: [],
			};
		},
	},
};

export const RunService: ClassModel = {
	events: ["Heartbeat", "PostSimulation"],
	methods: {
		IsClient: (node) =>
			node.engine.options.isEditing === true || node.engine.scheduler.currentRealm().player !== undefined,
		IsEdit: (node) => node.engine.options.isEditing === true,
		IsServer: (node) => node.engine.scheduler.currentRealm().player === undefined,
		IsRunning: (node) => node.engine.options.isEditing !== true,
		IsStudio: (node) => node.engine.options.isStudio ?? true,
	},
};

export const ReflectionService: ClassModel = {
	methods: { GetClasses: () => classNames().map((Name) => ({ Name })) },
};
