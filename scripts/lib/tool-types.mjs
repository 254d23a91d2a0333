// Builds the web app's tool types from the program's own tools/list. Run as a script, it prints them.
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

import { Home } from '../../tests/support/kept.mjs';
import { projectRoot } from '../../tests/support/process.mjs';

const { compile } = createRequire(`${projectRoot}/web/`)('json-schema-to-typescript');

const OPTIONS = {
  bannerComment: "// Written by scripts/tool-types from the server's tools/list. Do not edit.",
  additionalProperties: false,

  style: { singleQuote: true, printWidth: 100, bracketSpacing: true },
};

/** Only an admin of the demo household is shown every tool, with its schemas in full. */
async function listTools() {
  const home = Home.create();
  try {
    const server = await home.serve();
    return [...(await server.connect({ demo: true })).tools.values()];
  } finally {
    await home.close();
  }
}

const objectOf = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
});

// docs/tools.md has these, and a change to one should change no type.
const LEFT_OUT = ['description', 'minItems', 'maxItems'];

function shapeOf(schema) {
  const shape = { ...schema };
  for (const keyword of LEFT_OUT) delete shape[keyword];
  if (schema.items) shape.items = shapeOf(schema.items);
  if (schema.type !== 'object') return shape;
  const fields = Object.entries(schema.properties ?? {});
  if (fields.length === 0) {
    return {
      tsType: `Record<string, ${schema.additionalProperties === false ? 'never' : 'unknown'}>`,
    };
  }
    // The web app always asks for detail, so it gets what an abridged result may lack.
  const spare = fields.filter(([, field]) => field.$comment === 'detail').map(([name]) => name);
  shape.required = [...(schema.required ?? []), ...spare];
  shape.properties =  Object.fromEntries(fields.map(([name, field]) => [name, shapeOf(field)]));
  return shape;
}

export async function toolTypes() {
  const entries = (await listTools())
    .sort((one, other) => (one.name < other.name ? -1 : 1))
    .map(({ name, inputSchema, outputSchema }) => [
      name,
      objectOf({ args: shapeOf(inputSchema), result: shapeOf(outputSchema) }),
    ]);
  return compile(objectOf(Object.fromEntries(entries)), 'Tools', OPTIONS);
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  process.stdout.write(await toolTypes());
}
