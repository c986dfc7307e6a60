import { once } from "node:events";
import { connect } from "node:net";

export interface Target {
  url: string;
  token?: string;
  /** Makes it a POST. */
  body?: object;
}

/**
 * Sends requests one after another on each of several open connections, and gives every request's milliseconds.
 * It writes to sockets itself, because Node's HTTP client is slower than the server being measured.
 */
export async function load({ url, token, body }: Target, connections: number, ms: number): Promise<number[]> {
  const { host, hostname, port, pathname, search } = new URL(url);
  const content = JSON.stringify(body) ?? "";
  const head = [
    `${body ? "POST" : "GET"} ${pathname}${search} HTTP/1.1`,
    `Host: ${host}`,
    `Authorization: Bearer ${token}`,
  ];
  const request = `${head.join("\r\n")}\r\n${body ? `Content-Length: ${Buffer.byteLength(content)}\r\n` : ""}\r\n${content}`;
  const times: number[] = [];
  const deadline = performance.now() + ms;
  const drive = async () => {
    const socket = connect(Number(port), hostname).setNoDelay().setEncoding("latin1");
    await once(socket, "connect");
    let [text, sent] = ["", performance.now()];
    socket.write(request);
    for await (const chunk of socket) {
      text += chunk;
      const end = text.indexOf("\r\n\r\n");
      if (end === -1) continue;
      const length = /content-length: (\d+)/i.exec(text.slice(0, end))?.[1];
      if (!text.startsWith("HTTP/1.1 20") || !length)
        throw new Error(`${url} answered: ${text.slice(0, 600)}`);
      if (text.length < end + 4 + Number(length)) continue;
      const now = performance.now();
      times.push(now - sent);
      if (now > deadline) break;
      [text, sent] = ["", now];
      socket.write(request);
    }
  };
  await Promise.all(Array.from({ length: connections }, drive));
  return times;
}
