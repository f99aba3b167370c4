import js from "@eslint/js";
import roblox from "eslint-plugin-roblox-ts";
import typescript from "typescript-eslint";

const TESTS = ["**/*.spec.ts", "**/*.test.ts", "**/testing/**", "tools/tests/**", "src/server/bench/**"];

const PURE = ["core", "noise", "grid", "recipe", "stages", "world"];

/** The library's folders, and those that each may import values or types from. */
const LIBRARY = {
	core: [],
	noise: ["core"],
	grid: ["core"],
	recipe: ["core"],
	stages: PURE.slice(0, 4),
	world: PURE.slice(0, 5),
	sculpt: ["core", "noise", "grid", "recipe", "world"],
	plan: ["core", "noise", "recipe", "world"],
	saving: ["core", "noise", "recipe", "world"],
	engine: [...PURE, "sculpt", "plan", "saving"],
	api: [...PURE, "sculpt", "plan", "saving", "engine"],
};

/** The headless engine's folders. Each may import those before it. */
const HEADLESS = ["base", "voxels", "core", "classes", "engine", "preview", "jobs"];

function forbidImports(regex, message) {
	return { "@typescript-eslint/no-restricted-imports": ["error", { patterns: [{ regex, message }] }] };
}

const layerRules = Object.entries(LIBRARY).map(([layer, allowed]) => {
	const others = Object.keys(LIBRARY).filter((other) => other !== layer && !allowed.includes(other));
	const forbidden = [...others, "server", "client", "shared", "testing", "bench", "index"].join("|");
	const engineGlobals =
		layer === "engine" ? [] : ["game", "workspace", "script", "task", "Instance", "os", "DateTime"];
	return {
		files: [`src/skerry/${layer}/**`],
		ignores: TESTS,
		rules: {
			...forbidImports(
				`^@|^\\.\\.$|\\.\\./(${forbidden})(/|$)`,
				`${layer} may import: ${allowed.join(", ") || "nothing"}.`,
			),
			"no-restricted-globals": ["error", "Random", ...engineGlobals],
			"no-restricted-properties": ["error", { object: "math", property: "random" }],
		},
	};
});

const headlessRules = HEADLESS.slice(0, -1).map((layer, index) => ({
	files: [`tools/headless/${layer}/**`],
	ignores: TESTS,
	rules: forbidImports(
		`/src/|\\.\\./(${HEADLESS.slice(index + 1).join("|")})(/|$)`,
		`${layer} may import: ${HEADLESS.slice(0, index).join(", ") || "nothing"}.`,
	),
}));

export default typescript.config(
	{ ignores: ["build", "dist", "out", "include"] },
	js.configs.recommended,
	typescript.configs.recommended,
	{ rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", varsIgnorePattern: "^_" }] } },
	{ files: ["**/*.mjs"], languageOptions: { globals: { console: false, process: false, URL: false } } },
	{
		files: ["**/*.{ts,tsx}"],
		ignores: TESTS,
		rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
	},
	{
		files: ["src/**/*.{ts,tsx}", "tools/headless/**/*.ts", "examples/**/*.ts"],
		extends: [roblox.configs.recommended],
		languageOptions: {
			parserOptions: {
				projectService: false,
				project: ["tsconfig.json", "tsconfig.plugin.json", "tsconfig.headless.json", "examples/tsconfig.json"],
				jsxPragma: "Vide",
			},
		},
		rules: {
			// Luau's `require` takes a ModuleScript.
			"@typescript-eslint/no-require-imports": "off",
			// Several return values cost nothing, where an array for each cell would be garbage to collect.
			"roblox-ts/no-user-defined-lua-tuple": "off",
		},
	},
	...layerRules,
	{
		files: ["src/{server,client,shared,plugin}/**"],
		ignores: TESTS,
		rules: forbidImports(
			"/skerry/",
			"The place and the plugin use the library as any game would, through its index.",
		),
	},
	{ files: ["tools/**"], rules: forbidImports("/src/", "Tools use the built place, not its sources.") },
	...headlessRules,
);
