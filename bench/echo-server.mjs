// The peer: an echo tool on the official TypeScript SDK, set up for speed. It has one long-lived
// session (no server is built for each request), plain node:http, JSON replies and no token check.
import { randomUUID, webcrypto } from 'node:crypto';
import { createServer } from 'node:http';

import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

// The SDK expects this global, which Node 18 lacks.
globalThis.crypto ??= webcrypto;

const mcp = new McpServer({ name: 'echo', version: '1.0.0' });
mcp.registerTool('echo', { inputSchema: z.object({ text: z.string() }) }, ({ text }) => ({
  content: [{ type: 'text', text }],
}));

const transport = new NodeStreamableHTTPServerTransport({
  sessionIdGenerator: randomUUID,
  enableJsonResponse: true,
});
await mcp.connect(transport);

const server = createServer((request, response) => {
  let body = '';
  request.setEncoding('utf8').on('data', (text) => (body += text));
  request.on('end', () => transport.handleRequest(request, response, JSON.parse(body)));
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
