// Every tool and route against every role, scope and kind of credential, in both households.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { test } from 'node:test';

import { textOf } from '../support/client.mjs';
import { listFiles, readText } from '../support/files.mjs';
import { Home } from '../support/kept.mjs';
import { projectRoot } from '../support/process.mjs';
import { until } from '../support/until.mjs';
import { rpc, toolCall, Wire } from '../support/wire.mjs';

/** The scopes, any one of which opens these tools. */
const TOOLS = {
  read: `check_receipt explain_near_miss find_alternatives find_pickup_options get_backups
    get_calendar_events get_page get_receipt get_routines get_today get_user_constraints get_week list_near_misses
    list_plans list_receipts read_departure recovery_choices resume_near_miss search_jams
    session_summary verify_action_status`,
  'read report': 'get_delivery_status get_travel_status prepare_recovery_context',
  'read admin': 'get_household',
  report: 'draft_update report_outcome undo_action',
  propose: `control_jam draft_cover draft_event draft_message draft_routine draft_week export_seed
    find_recovery_options finish_action ingest_timeline propose_recovery_plan reset_demo_scenario
    run_task set_demo_scenario start_session`,
  'report propose': 'listen_to_keyboard',
  'propose approve': 'execute_approved_action stop_work',
  admin: `add_member approve_fallbacks browse_folders clear_call_log create_rule get_access
    get_call_log get_modules grant_folder grant_recordings preview_removal remove_member
    rename_credential rename_member revoke_credential revoke_folder revoke_rule set_household
    set_jam_retention set_module_offline set_preferences set_recovery_profile set_web_hosts
    update_member verify_receipts`,
};
const DEMO_ONLY = ['reset_demo_scenario', 'set_demo_scenario'];

const anyone = () => true;
const signedIn = ({ kind }) => kind === 'token' || kind === 'browser';
const holding = (scope) => (caller) => signedIn(caller) && caller.holds(scope);
const admin = holding('admin');
const homeAdmin = (caller) => admin(caller) && !caller.demo;
const adminAtBrowser = (caller) => admin(caller) && caller.kind === 'browser';
const homeAdminAtBrowser = (caller) => adminAtBrowser(caller) && !caller.demo;
const recorder = (caller) => holding('propose')(caller) && caller.role !== 'screen';

/** Who is let in. Each request is empty or names nothing, so that it changes nothing. */
const ROUTES = {
  'GET /': anyone,
  'GET /health': anyone,
  'GET /health/stream': anyone,
  'GET /signed-in': anyone,
  'GET /kept.crt': anyone,
  'GET /trust.json': anyone,
  'GET /privacy': anyone,
  'GET /terms': anyone,
  'GET /answer/none': anyone,
  'GET /calendar/none.ics': anyone,
  'GET /.well-known/oauth-authorization-server': anyone,
  'GET /.well-known/oauth-protected-resource': anyone,
  'GET /oauth/authorize': anyone,
  'POST /oauth/register': anyone,
  'GET /api/session': anyone,
  'POST /api/sign-in': anyone,
  'POST /mcp': ({ kind }) => kind !== 'stranger',
  'POST /mcp/chores': ({ kind }) => kind !== 'stranger',
  // These take a secret that none of the callers has: a client's, or the home's waiting cookie.
  'POST /oauth/token': () => false,
  'POST /oauth/revoke': () => false,
  'POST /api/leave-demo': () => false,
  'POST /api/say': signedIn,
  'GET /metrics': holding('read'),
  'GET /api/jams/none': holding('read'),
  'GET /api/jams/none/audio': holding('read'),
  'GET /api/jams/none/moments/none': holding('read'),
  'POST /api/jams?consent=yes': recorder,
  'POST /api/jams/none/audio': recorder,
  'POST /api/tokens': admin,
  'POST /api/links': (caller) => admin(caller) && caller.holds('approve'),
  'GET /api/connections': admin,
  'POST /api/connections': homeAdmin,
  'POST /api/connections/test': homeAdmin,
  'POST /api/connections/remove': homeAdmin,
  'POST /api/connections/sign-in': homeAdmin,
  'POST /api/connections/sign-in/check': homeAdmin,
  'POST /api/connections/sync': admin,
  'POST /api/contacts': admin,
  'POST /api/contacts/test': admin,
  'GET /api/push': holding('approve'),
  'POST /api/push': homeAdminAtBrowser,
  'POST /api/push/test': holding('approve'),
  'POST /api/push/remove': holding('approve'),
  'GET /api/feeds': admin,
  'POST /api/feeds': admin,
  'POST /api/feeds/remove': admin,
  'GET /api/model': admin,
  'POST /api/model': homeAdmin,
  'POST /api/model/test': admin,
  'GET /api/phrase': homeAdmin,
  'POST /api/phrase/confirm': homeAdmin,
  'GET /api/off-site': admin,
  'POST /api/off-site/key': homeAdmin,
  'POST /api/off-site/none': admin,
  'GET /api/recover': admin,
  'GET /api/thumbnail': (caller) => holding('read')(caller) && caller.role === 'adult',
  'POST /api/uploads': holding('propose'),
  'GET /api/voice': signedIn,
  'POST /api/voice': homeAdmin,
  'POST /api/voice/test': homeAdmin,
  'POST /api/voice/hear': signedIn,
  'POST /api/voice/speak': signedIn,
  'GET /api/wordings': admin,
  'POST /api/wordings': admin,
  'POST /api/wordings/forget': admin,
  'GET /api/oauth/clients': admin,
  'POST /api/oauth/clients': homeAdmin,
  'POST /api/oauth/clients/remove': homeAdmin,
  'POST /api/oauth/settings': homeAdmin,
  'GET /api/oauth/request': adminAtBrowser,
  'POST /api/oauth/decide': adminAtBrowser,
  // Last, as it ends the browsers' sign-ins.
  'POST /api/sign-out': anyone,
};

const MOST_FOR = {
  adult: ['read', 'report', 'propose', 'approve', 'admin'],
  child: ['read', 'report', 'propose'],
  screen: ['read', 'report', 'propose'],
};

const caller = (kind, wire, { scopes = [], role, demo = false } = {}) => ({
  ...{ kind, wire, role, demo },
  name: `${demo ? 'demo' : 'home'} ${role ?? ''} ${kind} [${scopes}]`,
  holds: (scope) => scopes.includes(scope) || (scope === 'report' && scopes.includes('propose')),
});

async function posted(wire, path, body, headers) {
  const reply = await wire.send('POST', path, body, headers);
  assert.equal(reply.status, 200, reply.text);
  return reply.json;
}

async function membersOf(server, demo) {
  const owner = await Wire.to(server, { demo });
  const callers = [];
  for (const [role, most] of Object.entries(MOST_FOR)) {
    const member = `A ${role}`;
    await owner.tool('add_member', { name: member, role });
    for (const scope of MOST_FOR.adult) {
      const request = { name: `${role} ${scope}`, member, scopes: [scope] };
      const { status, json } = await owner.send('POST', '/api/tokens', request);
      assert.equal(status, most.includes(scope) ? 200 : 400, request.name);
      if (status !== 200) continue;
      const wire = Wire.bearing(server, json.token);
      callers.push(caller('token', wire, { scopes: [scope], role, demo }));
    }
    const browser = await Wire.signedIn(
      server,
      (await posted(owner, '/api/links', { member })).url,
    );
    callers.push(caller('browser', browser, { scopes: most, role, demo }));
  }
  return callers;
}

/** An assistant that `adult` linked with all that a link can hold, and its service token. */
async function assistantsOf(server, adult) {
  const registration = { name: 'Assistant', redirect_uris: ['http://127.0.0.1/back'] };
  const client = await posted(adult, '/api/oauth/clients', registration);
  const grant = async (fields) => {
    const form = String(new URLSearchParams({ ...client, ...fields }));
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    const granted = await posted(new Wire(server), '/oauth/token', form, headers);
    return Wire.bearing(server, granted.access_token);
  };
  const code_verifier = 'v'.repeat(43);
  const query = new URLSearchParams({
    client_id: client.client_id,
    response_type: 'code',
    code_challenge_method: 'S256',
    code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
  });
  const id = (await adult.get(`/oauth/authorize?${query}`)).headers.location.split('/').at(-1);
  const scopes = ['read', 'propose', 'approve'];
  const { redirect } = await posted(adult, '/api/oauth/decide', { id, allow: true, scopes });
  const code = new URL(redirect).searchParams.get('code');
  const linked = await grant({ grant_type: 'authorization_code', code, code_verifier });
  return [
    caller('link', linked, { scopes, role: 'adult' }),
    caller('service', await grant({ grant_type: 'client_credentials' })),
  ];
}

const everyTool = Object.entries(TOOLS).flatMap(([scopes, names]) =>
  names.split(/\s+/).map((name) => ({ name, anyOf: scopes.split(' ') })),
);

const mayRun = (who, { name, anyOf }) =>
  anyOf.some(who.holds) && (who.demo || !DEMO_ONLY.includes(name));

/** Arguments are read only after the caller is let in, so a wrong one shows that and runs nothing. */
async function isLetInto(wire, name) {
  const { status, json } = await wire.post(toolCall(name, { stray_argument: true }));
  if (status === 401) return false;
  assert.ok(json.error ?? json.result.isError, `${name} ran`);
  return (json.error?.message ?? textOf(json.result)).includes('stray_argument');
}

test('access', async (t) => {
  const server = await Home.create(t).serve();
  const members = [...(await membersOf(server, false)), ...(await membersOf(server, true))];
  const [link, service] = await assistantsOf(server, members.find(adminAtBrowser).wire);
  const everyone = [...members, link, service, caller('stranger', new Wire(server))];

  await t.test('each caller is shown the tools of the table, and there are no others', async () => {
    for (const who of [...members, link]) {
      const listed = (await who.wire.post(rpc('tools/list'))).json.result.tools;
      const expected = everyTool.filter((tool) => mayRun(who, tool));
      const [shown, wanted] = [listed, expected].map((all) => all.map(({ name }) => name).sort());
      assert.deepEqual(shown, wanted, who.name);
    }
  });

  await t.test('each caller can run those tools alone', async () => {
    for (const who of everyone) {
      const tries = everyTool.map(async (tool) => {
        const what = `${who.name}: ${tool.name}`;
        assert.equal(await isLetInto(who.wire, tool.name), mayRun(who, tool), what);
      });
      await Promise.all(tries);
    }
  });

  await t.test('every route that the source names is in the table', () => {
    const source = ['http', 'app']
      .flatMap((layer) => listFiles(join(projectRoot, 'src'), layer))
      .map((path) => readText(projectRoot, 'src', path))
      .join();
    const paths = Object.keys(ROUTES).map((route) => route.split(' ')[1]);
    const named = source.matchAll(
      /"(?:GET |POST )?(\/(?:api|oauth)\/[\w/-]+)"|\.Add\(\s*"(\/.+?)"/g,
    );
    for (const [, route, prefix] of named) {
      assert.ok(
        paths.some((path) => path.startsWith(route ?? prefix)),
        route ?? prefix,
      );
    }
  });

  await t.test('each route lets in the callers of the table alone', async () => {
    const wrong = [];
    for (const [route, admits] of Object.entries(ROUTES)) {
      const [method, path] = route.split(' ');
      const body = path.startsWith('/mcp') ? rpc('ping') : method === 'POST' ? {} : undefined;
      for (const who of everyone) {
        // The routes that need no credential ration each address's tries.
        const { status } = await until('a turn', async () => {
          const sent = who.wire.begin(method, path, body);
          const reply = await sent.reply;
          if (reply.isStream) sent.hangUp();
          await reply.whole;
          return reply.status !== 429 && reply;
        });
        const isLetIn = status !== 401 && status !== 403;
        if (status >= 500 || isLetIn !== admits(who))
          wrong.push(`${route}: ${who.name}: ${status}`);
      }
    }
    assert.deepEqual(wrong, []);
  });
});
