import './no-eval';
import { Client, SdkHttpError, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

export const endpoint = new URL('mcp', location.href);

/** How long a healthy server may take over a request that does no work. */
export const promptly = { timeout: 8000 };

interface SessionEvents {
  updated: (uri: string) => void;
  /** A stream broke, so updates may be missed from here on. */
  broken: (client: Client) => void;
}

export function httpStatus(failure: unknown): number | undefined {
  return failure instanceof SdkHttpError ? failure.status : undefined;
}

/** Opens one MCP session, and resolves only when updates to `uris` are sure to arrive. */
export async function openSession(uris: string[], events: SessionEvents): Promise<Client> {
  const client = new Client({ name: 'Kept web app', version: '1' });
  let reportStream: (open: boolean) => void;
  const streamOpen = new Promise<boolean>((resolve) => {
    reportStream = resolve;
    setTimeout(resolve, promptly.timeout, false);
  });

  const transport = new StreamableHTTPClientTransport(endpoint, {
    // The client opens its notification stream in the background; only its fetch shows when.
    fetch: async (url, init) => {
      let response: Response | undefined;
      try {
        response = await fetch(url, { ...init, cache: 'no-store' });
        return response;
      } finally {
        if (init?.method === 'GET') reportStream(response?.ok ?? false);
      }
    },
    // A quiet resume would hide the gap. The owner opens a new session and reads everything again.
    reconnectionScheduler: () => {
      reportStream(false);
      events.broken(client);
    },
  });
  client.setNotificationHandler('notifications/resources/updated', ({ params }) => {
    events.updated(params.uri);
  });

  try {
    await client.connect(transport, promptly);
    if (!(await streamOpen)) throw new Error('The notification stream did not open.');
    await Promise.all(uris.map((uri) => client.subscribeResource({ uri }, promptly)));
    return client;
  } catch (failure) {
    await client.close();
    throw failure;
  }
}
