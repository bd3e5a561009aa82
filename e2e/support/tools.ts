import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";
import { listen } from "./listen";

/**
 * Starts an MCP server over streamable HTTP. `look_up` and `export_all` only
 * read. `add_note` needs approval, and records what it was given in `notes`;
 * it never answers for the note "hang".
 */
export async function startTools() {
  const notes: string[] = [];
  const { url, close } = await listen(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await notesServer(notes).connect(transport);
    await transport.handleRequest(request, response);
  });
  return { url: `${url}/mcp`, notes, close };
}

export type Tools = Awaited<ReturnType<typeof startTools>>;

function notesServer(notes: string[]): McpServer {
  const server = new McpServer({ name: "notes", version: "1" });
  const say = (text: string) => ({ content: [{ type: "text" as const, text }] });
  const annotations = { readOnlyHint: true };

  server.registerTool(
    "look_up",
    { description: "Finds the notes on a topic.", inputSchema: { topic: z.string() }, annotations },
    ({ topic }) => say(`Three notes mention ${topic}.`),
  );
  server.registerTool("export_all", { description: "Gives every note.", annotations }, () =>
    say("A long line of notes.\n".repeat(40_000)),
  );
  server.registerTool(
    "add_note",
    { description: "Saves a note.", inputSchema: { text: z.string(), id: z.number().optional() } },
    ({ text }) => {
      notes.push(text);
      return text === "hang" ? new Promise(() => {}) : say(`Saved note ${notes.length}.`);
    },
  );
  return server;
}
