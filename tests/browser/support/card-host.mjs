// An assistant's screen: the official MCP Apps host bridge, in front of the real server.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';

import { projectRoot } from '../../support/process.mjs';

const { build } = createRequire(`${projectRoot}/web/`)('esbuild');

export const ECHO_SHOW = { viewport: { width: 768, height: 480 } };

// What a host allows a card that declares no policy of its own.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

const { outputFiles } = await build({
  stdin: {
    contents: "export * from '@modelcontextprotocol/ext-apps/app-bridge';",
    resolveDir: projectRoot,
  },
  bundle: true,
  write: false,
  globalName: 'Apps',
});

/** Runs in the page. */
async function embed({ html, input, result, theme }) {
  const { AppBridge, PostMessageTransport } = window.Apps;
  await window.bridge?.close();
  const frame = document.createElement('iframe');
  frame.sandbox = 'allow-scripts';
  frame.style = 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0';
  document.body.replaceChildren(frame);

  const bridge = new AppBridge(
    null,
    { name: 'Test host', version: '1' },
    { serverTools: {}, serverResources: {}, openLinks: {} },
    { hostContext: { theme } },
  );
  Object.assign(window, { bridge, opened: [] });
  bridge.oncalltool = (params) => window.toServer('callTool', params);
  bridge.onreadresource = (params) => window.toServer('readResource', params);
  bridge.onopenlink = async ({ url }) => (window.opened.push(url), {});
  bridge.onsizechange = ({ height }) => (window.wantedHeight = height);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await initialized;
  await bridge.sendToolInput({ arguments: input });
  await bridge.sendToolResult(result);
}

/**
 * Makes `page` a host for `client`. Gives a function that calls a tool and shows its card.
 * `onCall(name, args)` is told of a card's own calls, and may throw to refuse one.
 */
export async function hostCards(page, client, onCall) {
  await page.exposeFunction('toServer', (method, { name, uri, arguments: args }) => {
    if (name) onCall?.(name, args);
    return client.mcp[method](uri ? { uri } : { name, arguments: args });
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  return async (name, input = {}, theme = 'light') => {
    const uri = client.tools.get(name)._meta.ui.resourceUri;
    const [{ text, mimeType }] = (await client.mcp.readResource({ uri })).contents;
    assert.equal(mimeType, 'text/html;profile=mcp-app');
    const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    const result = await client.mcp.callTool({ name, arguments: input });
    await page.evaluate(embed, {
      html: text.replace('<head>', `<head>${policy}`),
      input,
      result,
      theme,
    });
    return page.mainFrame().childFrames()[0];
  };
}
