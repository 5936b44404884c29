import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { dialectFor, type Dialect, type ModelRequest } from "./model-server-dialects";

export type Action =
  | { write: string; content: string }
  | { read: string }
  | { shell: string }
  | { delegate: string }
  | { ask: string };

/** One response of the scripted model. */
export type Turn =
  | { calls: Action[] }
  | { report: object }
  | { say: string }
  /** This and `stall` are repeated for ever. */
  | { status: number }
  | { stall: true };

export interface ModelServer {
  url: string;
  /** The requests that drew on a script. An agent's side requests, such as for a title, do not. */
  requests: ModelRequest[];
  close(): void;
}

/**
 * A model on loopback that speaks the APIs of Anthropic, OpenAI and Google. A conversation follows
 * the last script whose key occurs in what its user said.
 */
export async function startModelServer(scripts: Record<string, Turn[]>): Promise<ModelServer> {
  const remaining = Object.entries(scripts).map(([key, turns]) => ({ key, turns: [...turns] }));
  const requests: ModelRequest[] = [];

  const server = createServer(async (request, response) => {
    const body = (await json(request).catch(() => ({}))) as ModelRequest;
    const dialect = dialectFor(request.url ?? "");
    if (!dialect) return void response.writeHead(404).end();

    const said = dialect.userText(body);
    const script = remaining.findLast(({ key }) => said.includes(key));
    if (!script || !dialect.offersTools(body))
      return answer(response, dialect, body, { say: "{}" });

    requests.push({ ...body, url: request.url });
    const [turn = { say: "Done." }] = script.turns;
    if (!("status" in turn || "stall" in turn)) script.turns.shift();
    answer(response, dialect, body, turn);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

function answer(response: ServerResponse, dialect: Dialect, body: ModelRequest, turn: Turn): void {
  if ("status" in turn) {
    response.writeHead(turn.status, { "content-type": "application/json" });
    return void response.end(JSON.stringify(dialect.error(turn.status)));
  }
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  if ("stall" in turn) return;
  for (const event of dialect.stream(turn, body)) {
    const name = "type" in event ? `event: ${event.type}\n` : "";
    response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}
