// Builds docs/tools.md from the program's own tools/list. Run as a script, it prints the page.
import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { Home } from '../../tests/support/kept.mjs';

// Least first: a tool's scope is the first one that lists it.
const SCOPES = ['read', 'report', 'propose', 'approve', 'admin'];

const INTRODUCTION = `# Tools

Written by \`scripts/tool-reference\` from the server's \`tools/list\`, which has the full schemas.

A credential sees only the tools that its scopes allow. Every result has \`speech\`: one or two
sentences fit to be spoken. A refusal is a result with \`isError\` and a message that says what to do.
A \`?\` marks what may be left out.`;

async function listTools() {
  const home = Home.create();
  try {
    const server = await home.serve();
    const tools = new Map();
    for (const scope of SCOPES) {
      for (const [name, tool] of (await server.connect({ scopes: scope })).tools) {
        if (!tools.has(name)) tools.set(name, { ...tool, scope });
      }
    }
    return [...tools.values()];
  } finally {
    await home.close();
  }
}

const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (header, rows) => [header, header.map(() => '---'), ...rows].map(row).join('\n');

function typeOf(schema) {
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.type === 'array') return `list of ${typeOf(schema.items ?? {})}`;
  const { type = 'any', minimum, maximum } = schema;
  return minimum === undefined || maximum === undefined
    ? type
    : `${type}, ${minimum} to ${maximum}`;
}

/** [name, schema] of each field, with the optional ones marked. */
const fieldsOf = ({ properties = {}, required = [] }) =>
  Object.entries(properties).map(([name, schema]) => [
    required.includes(name) ? name : `${name}?`,
    schema,
  ]);

function argumentRows(schema, prefix = '') {
  return fieldsOf(schema).flatMap(([name, field]) => [
    [code(prefix + name), typeOf(field), field.description ?? ''],
    ...argumentRows(field.items ?? {}, `${prefix}${name.replace('?', '')}[].`),
  ]);
}

function section({ name, description, inputSchema, outputSchema }) {
  const rows = argumentRows(inputSchema);
  const results = fieldsOf(outputSchema).filter(([field]) => field !== 'speech');
  return [
    `## ${name}`,
    description,
    ...(rows.length > 0 ? [table(['Argument', 'Type', 'Meaning'], rows)] : []),
    `Returns ${results.map(([field]) => code(field)).join(', ')}.`,
  ];
}

function index(tools) {
  const linksFor = (scope) =>
    tools.filter((tool) => tool.scope === scope).map(({ name }) => `[${name}](#${name})`);
  const rows = SCOPES.map((scope) => [code(scope), linksFor(scope).join(', ')]);
  return table(
    ['Listed from scope', 'Tools'],
    rows.filter(([, links]) => links),
  );
}

export async function toolReference() {
  const tools = await listTools();
  return `${[INTRODUCTION, index(tools), ...tools.flatMap(section)].join('\n\n')}\n`;
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  process.stdout.write(await toolReference());
}
