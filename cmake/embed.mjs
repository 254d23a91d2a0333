// Writes the C++ source that embeds a folder's files, each with a gzipped copy where that helps.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

const [folder, source] = process.argv.slice(2);
const zippedFolder = `${folder}-gzip`;
mkdirSync(zippedFolder, { recursive: true });

const lines = ['#include "app/web_assets.h"'];

function embed(path) {
  const symbol = `kept_asset_${lines.length}`;
  lines.push(
    `asm(R"(.pushsection .rodata\n${symbol}: .incbin "${path}"\n${symbol}_end: .popsection)");`,
    `extern "C" const char ${symbol}[], ${symbol}_end[];`,
  );
  return `{${symbol}, ${symbol}_end}`;
}

const assets = readdirSync(folder).map((name) => {
  const bytes = readFileSync(join(folder, name));
  const zipped = gzipSync(bytes, { level: 9 });
  writeFileSync(join(zippedFolder, name), zipped.length < bytes.length * 0.9 ? zipped : '');
  const digest = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
  return `{"${name}", ${embed(join(folder, name))}, ${embed(join(zippedFolder, name))}, "${digest}"}`;
});
lines.push(`std::vector<kept::http::Asset> kept::WebAssets() { return {${assets.join(', ')}}; }`);
writeFileSync(source, `${lines.join('\n')}\n`);
