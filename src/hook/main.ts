export async function runHook(_args: string[]): Promise<void> {
  process.stderr.write("credence hook is not built yet\n");
  process.exitCode = 1;
}
