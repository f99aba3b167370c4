/** Sends one message to the Node process that started this one. */
export function send(message: { kind: string; [field: string]: unknown }): void {
	lune.stdio.write(`${lune.serde.encode("json", message)}\n`);
}

export function sendOutput(text: string): void {
	send({ kind: "output", text });
}

/** Answers each line of input until there is none. */
export function answerRequests<Request>(answer: (request: Request) => unknown): void {
	for (let line = lune.stdio.readLine(); line.match("%S")[0] !== undefined; line = lune.stdio.readLine()) {
		const [ok, value] = pcall(answer, lune.serde.decode("json", line) as Request);
		send(ok ? { kind: "result", value } : { kind: "failure", text: tostring(value) });
	}
}
