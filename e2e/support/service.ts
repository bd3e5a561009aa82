import { randomUUID } from "node:crypto";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { listen } from "./listen";

export const ORDERS = {
  openapi: "3.1.0",
  info: { title: "Orders", version: "1" },
  servers: [{ url: "/api" }],
  paths: {
    "/orders/{id}": {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "string" } }],
      get: { operationId: "getOrder", summary: "Gives one order, with its lines." },
      delete: { operationId: "cancelOrder", summary: "Cancels an order that has not shipped." },
    },
    "/orders": { post: { operationId: "placeOrder", summary: "Places an order." } },
  },
};

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/**
 * Starts a service with an API under /api, described at /openapi.json, and an
 * MCP server at /mcp. The same server is at /private for those who sign in with OAuth.
 */
export async function startService() {
  const requests: string[] = [];
  const sessions = new Map<unknown, StreamableHTTPServerTransport>();
  const token = randomUUID();
  const { url, port, close } = await listen(async (request, response) => {
    const { pathname, searchParams, origin } = new URL(request.url ?? "", `http://${request.headers.host}`);
    const json = (body: object) =>
      void response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(body));
    if (pathname.startsWith("/api")) {
      requests.push(`${request.method} ${pathname} ${request.headers.authorization}`);
      return json({ status: "shipped" });
    }
    if (pathname === "/openapi.json") return json(ORDERS);
    if (pathname === "/register") return json({ client_id: "parley" });
    if (pathname === "/token") return json({ access_token: token, token_type: "Bearer" });
    if (pathname === "/authorize") {
      const back = `${searchParams.get("redirect_uri")}?state=${searchParams.get("state")}`;
      const page = `<a href="${back}&code=1">Allow</a> <a href="${back}&error=access_denied">Refuse</a>`;
      return void response.writeHead(200, { "Content-Type": "text/html" }).end(page);
    }
    if (pathname !== "/mcp" && pathname !== "/private") return void response.writeHead(404).end();
    if (pathname === "/private" && request.headers.authorization !== `Bearer ${token}`)
      return void response.writeHead(401, { "WWW-Authenticate": `Bearer realm="${origin}"` }).end();

    let transport = sessions.get(request.headers["mcp-session-id"]);
    if (!transport) {
      const id = randomUUID();
      transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => id });
      sessions.set(id, transport);
      await bookings().connect(transport);
    }
    await transport.handleRequest(request, response);
  });
  return { url, port, requests, close };
}

export type Service = Awaited<ReturnType<typeof startService>>;

function bookings(): McpServer {
  const server = new McpServer({ name: "bookings", version: "1" });
  const annotations = { readOnlyHint: true };
  server.registerTool("floor_plan", { description: "Draws the dining room.", annotations }, () => ({
    content: [{ type: "image", mimeType: "image/png", data: PIXEL }],
  }));
  server.registerTool(
    "find_table",
    { description: "Finds a free table.", annotations },
    async ({ requestId }) => {
      const properties = {
        guest: { type: "string", title: "Guest" },
        seats: { type: "integer", title: "Seats", default: 2 },
      } as const;
      const { content } = await server.server.elicitInput(
        { message: "Who is the table for?", requestedSchema: { type: "object", properties } },
        { relatedRequestId: requestId },
      );
      return { content: [{ type: "text", text: `A table of ${content?.seats} for ${content?.guest}.` }] };
    },
  );
  return server;
}
