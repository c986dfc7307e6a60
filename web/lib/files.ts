import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

/** A chosen file's text, whether it was saved as UTF-8 or UTF-16. */
export async function decodeFile(file: Blob): Promise<string> {
  return legacyHookDecode(await file.arrayBuffer());
}

export function download(name: string, content: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
