// A host gives a card no network, so its script and style go inside the one HTML document.
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

export async function buildCard(path) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('main.tsx', import.meta.url))],
    outdir: 'card',
    write: false,
    bundle: true,
    minify: true,
    format: 'iife',
    target: ['es2022', 'chrome105', 'firefox110', 'safari16'],
    logLevel: 'warning',
  });
  const output = (ending) => outputFiles.find((file) => file.path.endsWith(ending)).text;
  await writeFile(
    path,
    `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Kept</title>
<style>${output('.css')}</style>
</head>
<body><script>${output('.js')}</script></body>
</html>
`,
  );
}
