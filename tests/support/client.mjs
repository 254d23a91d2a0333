// The official MCP client, wrapped so that every tool call in every test also checks its result.
import assert from 'node:assert/strict';
import { webcrypto } from 'node:crypto';

import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

import { assertFamilyWords, assertFitsSchema, assertSpeakable } from './results.mjs';
import { until } from './until.mjs';

// The client expects this global, which Node 18 lacks.
globalThis.crypto ??= webcrypto;

export const STATELESS_VERSION = '2026-07-28';
export const SESSION_VERSIONS = ['2025-03-26', '2025-06-18', '2025-11-25'];
/** The newest version of each era: with a handshake, and without. */
export const ERAS = ['2025-11-25', STATELESS_VERSION];

/** The longest a tool may be asked to wait for its work. */
export const LONGEST_WAIT_MS = 25_000;

export const textOf = (result) => result.content.map((part) => part.text ?? '').join('\n');

/** The { code, place, words } of a result that should be a refusal. */
export function errorIn(result) {
  assert.equal(result.isError, true, `it was not refused: ${textOf(result)}`);
  const error = result._meta?.['kept/error'];
  assert.ok(error, `no code for: ${textOf(result)}`);
  assertFamilyWords(error.words);
  return error;
}

export class KeptClient {
  /** `mcp` is the official client itself; `tools` maps each listed name to its definition. */
  constructor(mcp, tools) {
    this.mcp = mcp;
    this.tools = new Map(tools.map((tool) => [tool.name, tool]));
  }

  /** Calls a tool that should answer, and returns its structured content: whole, unless told. */
  async call(name, args = {}, options = {}) {
    const result = await this.mcp.callTool({ name, arguments: { detail: true, ...args } }, options);
    assert.ok(!result.isError, `${name} was refused: ${textOf(result)}`);
    assertFitsSchema(result.structuredContent, this.tools.get(name).outputSchema);
    assertSpeakable(result.structuredContent);
    return result.structuredContent;
  }

  /** Calls a tool that should refuse, and returns the message. */
  async refusal(name, args = {}) {
    const result = await this.mcp.callTool({ name, arguments: args });
    assert.equal(result.isError, true, `${name} was not refused: ${textOf(result)}`);
    assert.match(textOf(result), /\w+ \w+/, 'a refusal says why');
    return textOf(result);
  }

  /** Calls a tool that should refuse, and returns its { code, place, words }. */
  async error(name, args = {}) {
    return errorIn(await this.mcp.callTool({ name, arguments: args }));
  }

  /** Follows any result that has a receipt_id until its work ends, and returns the receipt. */
  settled({ receipt_id: id }) {
    assert.ok(id, 'the result names a receipt');
    return until(`receipt ${id}`, async () => {
      const receipt = await this.call('get_receipt', { receipt_id: id, wait_ms: LONGEST_WAIT_MS });
      return receipt.verdict !== 'running' && receipt;
    });
  }

  /** Every entry of a step's evidence or an action's preview, following its pages. */
  async allEntries(page) {
    const entries = [...page.entries];
    while (page.next_cursor) {
      page = await this.call('get_page', { cursor: page.next_cursor });
      entries.push(...page.entries);
    }
    return entries;
  }

  close() {
    return this.mcp.close();
  }
}

/**
 * `version` is the protocol version to speak. `onElicit(params)` answers questions for the person,
 * and makes the client declare elicitation.
 */
async function connect(transport, { version, onElicit }) {
  const mcp = new Client(
    { name: 'kept-tests', version: '1.0.0' },
    {
      capabilities: onElicit ? { elicitation: { form: {} } } : {},
      ...(version === STATELESS_VERSION
        ? { versionNegotiation: { mode: { pin: version } } }
        : version && { supportedProtocolVersions: [version] }),
    },
  );
  if (onElicit) mcp.setRequestHandler('elicitation/create', ({ params }) => onElicit(params));
  try {
    await mcp.connect(transport);
    return new KeptClient(mcp, (await mcp.listTools()).tools);
  } catch (error) {
    await mcp.close();
    throw error;
  }
}

export function connectOverHttp(url, token, options = {}) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }), options);
}

export function connectOverStdio(launch, options = {}) {
  return connect(new StdioClientTransport({ ...launch, stderr: 'ignore' }), options);
}
