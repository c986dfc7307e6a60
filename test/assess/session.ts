let serial = 0;

function row(type: string, content: unknown, extra: object = {}) {
  const id = ++serial;
  const timestamp = new Date(1_700_000_000_000 + id * 1000).toISOString();
  const message = { role: type, id: `msg_${id}`, content };
  return { type, uuid: `row_${id}`, sessionId: "s1", cwd: "/repo", timestamp, message, ...extra };
}

export function calls(name: string, input: object, output: string, failed = false) {
  const id = `call_${++serial}`;
  return [
    row("assistant", [{ type: "tool_use", id, name, input }]),
    row("user", [{ type: "tool_result", tool_use_id: id, content: output, is_error: failed }]),
  ];
}

// Rows of a Claude Code session, in the order in which they are made.
export const user = (text: string) => [row("user", text)];
export const says = (text: string) => [row("assistant", [{ type: "text", text }])];
export const runs = (command: string, output = "", code = 0) =>
  calls("Bash", { command }, code === 0 ? output : `Exit code ${code}\n${output}`, code !== 0);
export const edits = (path: string, failed = false) =>
  calls("Edit", { file_path: path.startsWith("/") ? path : `/repo/${path}`, new_string: "x" }, "", failed);

/** Makes each row the child of the one before, starting from the last row of `after`. */
export function chained(after: object[] | null, ...rows: object[][]) {
  const all = [after?.at(-1), ...rows.flat()] as ({ uuid?: string } | undefined)[];
  return all.slice(1).map((item, index) => ({ ...item, parentUuid: all[index]?.uuid ?? null }));
}

export function jsonLines(...rows: (object | object[])[]) {
  return `${rows
    .flat()
    .map((item) => JSON.stringify(item))
    .join("\n")}\n`;
}
