import { setImmediate } from "node:timers/promises";

/** The names that pdf.js gives its faults. */
const FROM_PDFJS = /^(?:FormatError|(?:XRef|Parser|MissingData|InvalidPDF)\w*Exception)$/;
let readers = 0;

function onStray(reason: unknown): void {
  if (FROM_PDFJS.test(String((reason as Error | undefined)?.name))) return;
  // With no other listener, Node would have thrown it.
  if (process.listenerCount("unhandledRejection") === 1) throw reason;
}

/**
 * pdf.js fetches pages ahead and awaits only those it needs, so a damaged one would end the process as an
 * unhandled rejection. Those are ignored until the returned function is called. The page is still reported.
 */
export function ignoreStrayRejections(): () => Promise<void> {
  if (readers++ === 0) process.on("unhandledRejection", onStray);
  return async () => {
    await setImmediate();
    if (--readers === 0) process.off("unhandledRejection", onStray);
  };
}
