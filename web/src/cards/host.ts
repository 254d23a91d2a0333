// The card's side of MCP Apps: JSON-RPC with the window that holds it.
import { refusalOf, Refused } from '../kept/failures';
import type { Args, Result, ToolName } from '../kept/schema';

const PROTOCOL_VERSION = '2026-01-26';
const METHOD_NOT_FOUND = -32601;

/** The result of any tool that has a card. One that is like another here needs no mention. */
export type Shown = Result<
  | 'run_task'
  | 'get_receipt'
  | 'list_plans'
  | 'read_departure'
  | 'draft_update'
  | 'prepare_recovery_context'
  | 'find_pickup_options'
  | 'list_near_misses'
  | 'explain_near_miss'
  | 'resume_near_miss'
>;

export interface ToolResult {
  isError?: boolean;
  content?: { text?: string }[];
  structuredContent?: Shown;
  _meta?: Record<string, unknown>;
}

interface HostContext {
  theme?: 'light' | 'dark';
}

interface Message {
  jsonrpc?: string;
  id?: number | string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

const awaited = new Map<Message['id'], (answer: Message) => void>();
let lastId = 0;

// A sandboxed card can't know its host's origin. Only the parent window is ever spoken to.
const send = (message: object) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');

async function request<Answer>(method: string, params: object): Promise<Answer> {
  const id = ++lastId;
  const { result, error } = await new Promise<Message>((resolve) => {
    awaited.set(id, resolve);
    send({ id, method, params });
  });
  awaited.delete(id);
  if (error) throw new Error(error.message);
  return result as Answer;
}

/** A host may keep a result's `_meta` from its card, which then has only the assistant's text. */
export const refusalFrom = (result: ToolResult) =>
  result._meta?.['kept/error'] ? refusalOf(result) : new Refused(textOf(result));

export const textOf = ({ content = [] }: ToolResult) => content.map(({ text }) => text).join(' ');

export async function callTool<Name extends ToolName>(
  name: Name,
  args: Args<Name>,
): Promise<Result<Name>> {
  const sent = { name, arguments: { ...args, detail: true } };
  const result = await request<ToolResult>('tools/call', sent);
  if (result.isError) throw refusalFrom(result);
  return result.structuredContent as Result<Name>;
}

export async function readBytes(uri: string): Promise<ArrayBuffer> {
  const { contents } = await request<{ contents: { blob?: string }[] }>('resources/read', { uri });
  return Uint8Array.from(atob(contents[0]?.blob ?? ''), (byte) => byte.charCodeAt(0)).buffer;
}

export async function openLink(url: string): Promise<void> {
  const { isError } = await request<{ isError?: boolean }>('ui/open-link', { url });
  if (isError) throw new Error("This screen can't open links. Open Kept on your phone.");
}

function adopt({ theme }: HostContext = {}): void {
  if (theme) document.documentElement.dataset.theme = theme;
}

/** `show` is given each result, and nothing when the host is about to remove the card. */
export async function connect(show: (result?: ToolResult) => void): Promise<void> {
  const handlers: Partial<Record<string, (params: never) => void>> = {
    ping: () => undefined,
    'ui/notifications/tool-result': show,
    'ui/notifications/tool-cancelled': () =>
      show({ isError: true, content: [{ text: 'That was cancelled.' }] }),
    'ui/notifications/host-context-changed': adopt,
    'ui/resource-teardown': () => show(),
  };
  addEventListener('message', ({ source, data }: MessageEvent<Message | undefined>) => {
    if (source !== parent || data?.jsonrpc !== '2.0') return;
    const { id, method, params } = data;
    if (method === undefined) return awaited.get(id)?.(data);
    const handler = handlers[method];
    handler?.(params as never);
    if (id === undefined) return;
    send(handler ? { id, result: {} } : { id, error: { code: METHOD_NOT_FOUND, message: method } });
  });

  adopt({ theme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light' });
  const { hostContext } = await request<{ hostContext?: HostContext }>('ui/initialize', {
    protocolVersion: PROTOCOL_VERSION,
    appInfo: { name: 'Kept', version: '1' },
    appCapabilities: {},
  });
  adopt(hostContext);
  send({ method: 'ui/notifications/initialized' });
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    send({ method: 'ui/notifications/size-changed', params: { height } });
  }).observe(document.body);
}
