import { type Endpoint, endpoint } from "../endpoint.js";
import { eventSchema, type ServerEvent } from "../schemas/events.js";

const HEARTBEAT_MS = 10_000;
/** A reader that falls this many events behind is let go, and starts afresh when it returns. */
const MAX_BACKLOG = 5000;

export const eventRoutes: Endpoint[] = [
  endpoint({
    id: "streamEvents",
    method: "get",
    path: "/events",
    summary: "Follow changes as server-sent events. Each `data` line is one Event",
    needs: "read",
    result: eventSchema,
    produces: "text/event-stream",
    async handle({ feed, identify }, { http, signal }) {
      const stream = new TransformStream<string, Uint8Array>({
        transform: (text, out) => out.enqueue(Buffer.from(text)),
      });
      const writer = stream.writable.getWriter();
      const over = new AbortController();
      const end = (): void => over.abort();
      const write = (text: string): void => {
        if ((writer.desiredSize ?? 0) < -MAX_BACKLOG) end();
        else writer.write(text).catch(end);
      };
      const send = (event: ServerEvent): void =>
        write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
      const stopListening = await feed.listen(send);
      const heartbeat = setInterval(() => {
        // A token that was revoked meanwhile loses its stream too.
        identify(http.req.header("authorization")).then((caller) => (caller ? write(":\n\n") : end()), end);
      }, HEARTBEAT_MS);
      over.signal.addEventListener("abort", () => {
        stopListening();
        clearInterval(heartbeat);
        writer.close().catch(() => {});
      });
      const hungUp = signal();
      hungUp.addEventListener("abort", end);
      if (hungUp.aborted) end();
      send({ type: "ready" });
      return http.body(stream.readable, 200, {
        "Content-Type": "text/event-stream",
        "X-Accel-Buffering": "no",
      });
    },
  }),
];
