// Starts the official conformance suite's command line on Node 18 and 20, which it does not support.
import { File } from 'node:buffer';
import { webcrypto } from 'node:crypto';
import fs from 'node:fs';
import { register } from 'node:module';

// Globals since Node 20.
globalThis.File ??= File;
globalThis.crypto ??= webcrypto;

if (!fs.globSync) register('./conformance-hook.mjs', import.meta.url);

await import('@modelcontextprotocol/conformance/dist/index.js');
