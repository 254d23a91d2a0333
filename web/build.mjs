// Bundles the app into the five flat files that the program embeds.
import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

if (process.argv.length !== 3) {
  console.error('usage: node build.mjs OUTDIR');
  process.exit(2);
}

const outdir = resolve(process.argv[2]);
await mkdir(outdir, { recursive: true });
await build({
  absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
  entryPoints: {
    app: 'src/main.tsx',
    theme: 'src/theme.ts',
    index: 'src/index.html',
    icon: 'src/icon.svg',
  },
  loader: { '.html': 'copy', '.svg': 'copy' },
  outdir,
  bundle: true,
  minify: true,
  format: 'iife',
  target: ['es2022', 'chrome105', 'firefox110', 'safari16'],
  logLevel: 'warning',
});
