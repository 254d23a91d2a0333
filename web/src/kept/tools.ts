// The one function that calls an MCP tool.
import { ProtocolError, type Tool } from '@modelcontextprotocol/client';
import { exchange, session } from './connection';
import { NotSent, refusalOf, Refused, Unanswered } from './failures';
import { httpStatus } from './mcp-session';
import type { Args, Result, ToolName } from './schema';

export type ActionRef = Pick<Args<'execute_approved_action'>, 'plan_id' | 'action_id'>;

/** Throws Refused, NotSent or Unanswered. Never queued, and never repeated if it may have run. */
export async function call<Name extends ToolName>(
  name: Name,
  args: Args<Name>,
): Promise<Result<Name>> {
  // Without `detail`, a long result is abridged, as for an assistant.
  const sent = { name, arguments: { ...(args as object), detail: true } };
  const attempt = async () => {
    const client = await session();
    if (!client) throw new NotSent();
    return exchange(client, () => client.callTool(sent), isAnswer);
  };
  const result = await attempt()
    .catch((failure: unknown) => {
      // A forgotten session is turned away before anything runs, so this one retry is safe.
      if (httpStatus(failure) === 404) return attempt();
      throw failure;
    })
    .catch((failure: unknown) => {
      throw explain(failure);
    });

  if (result.isError) throw refusalOf(result);
  return result.structuredContent as Result<Name>;
}

/** The catalogue, exactly as `tools/list` gives it to whoever is signed in. */
export async function listTools(): Promise<Tool[]> {
  const client = await session();
  if (!client) throw new NotSent();
  return (await exchange(client, () => client.listTools(), isAnswer)).tools;
}

const httpRefusals: Partial<Record<number, string>> = {
  401: "You've been signed out, so nothing was done.",
  413: "That's too long for Kept to take.",
  429: 'Kept is getting too many requests. Wait a moment and try again.',
};

function isAnswer(failure: unknown): boolean {
  return failure instanceof ProtocolError || (httpStatus(failure) ?? 0) in httpRefusals;
}

function explain(failure: unknown): Error {
  if (failure instanceof NotSent) return failure;
  if (failure instanceof ProtocolError)
    return new Refused("Kept can't do that for this sign-in. Reload the page, and try again.");
  const refusal = httpRefusals[httpStatus(failure) ?? 0];
  return refusal ? new Refused(refusal) : new Unanswered();
}
