import './control.css';
import type { Tool } from '@modelcontextprotocol/client';
import { Disclosure } from '../../components/Disclosure';
import { Failure, Tag, type Tone } from '../../components/Notice';
import { Page, Pending, Section } from '../../components/Page';
import { Switch } from '../../components/Switch';
import { useLive } from '../../kept/live';
import { call, listTools } from '../../kept/tools';
import type { Module } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { toSettings } from '../../shell/router';
import { count } from '../../text/quantities';
import { Expandable, JsonText } from './Expandable';

const healths: Record<Module['health'], { label: string; tone: Tone }> = {
  ok: { label: 'Working', tone: 'good' },
  simulated: { label: 'Simulated', tone: 'caution' },
  not_set_up: { label: 'Not set up', tone: 'quiet' },
  failing: { label: 'Failing', tone: 'bad' },
  offline: { label: 'Offline', tone: 'bad' },
};

export function ControlRoomPage() {
  const modules = useLive('recovery', async () => (await call('get_modules', {})).modules);
  const catalogue = useLive('household', listTools);
  const all = modules.data.value;
  const tools = catalogue.data.value;
  if (!all || !tools) {
    return (
      <Page title="Control Room" back={toSettings}>
        <Pending live={all ? catalogue : modules} />
      </Page>
    );
  }

  const list = (shown: Module[]) => (
    <ul class="rows card">
      {shown.map((module) => (
        <ModuleRow
          key={module.module}
          module={module}
          tools={tools.filter(({ name }) => module.tools.includes(name))}
          onSwitched={modules.reload}
        />
      ))}
    </ul>
  );
  return (
    <Page
      title="Control Room"
      back={toSettings}
      lead={`The ${count(tools.length, 'tool')} that Kept offers over MCP, exactly as tools/list gives them.`}
    >
      <Section title="Skills" lead="One that is offline refuses its tools.">
        {list(all.filter(({ kind }) => kind !== 'service'))}
      </Section>
      <Section
        title="Outside services"
        lead="One that is offline has its data withheld and its actions left out of plans."
      >
        {list(all.filter(({ kind }) => kind === 'service'))}
      </Section>
    </Page>
  );
}

interface RowProps {
  module: Module;
  tools: Tool[];
  onSwitched: () => void;
}

function ModuleRow({ module, tools, onSwitched }: RowProps) {
  const request = useRequest();
  const { label, tone } = healths[module.health];
  const turn = (on: boolean) =>
    request.send(() =>
      call('set_module_offline', { module: module.module, offline: !on }).then(onSwitched),
    );
  return (
    <li class="module" aria-label={module.title}>
      <div class="module-heading">
        <div>
          <div class="row-title">
            <h3>{module.title}</h3>
            <Tag tone={tone}>{label}</Tag>
          </div>
          <p class="small soft">{module.detail}</p>
        </div>
        {module.can_switch && (
          <Switch label={`${module.title} online`} on={!module.offline} onChange={turn} />
        )}
      </div>
      <Failure text={request.failure} />
      {tools.length > 0 && (
        <Disclosure summary={count(tools.length, 'tool')}>
          <ul class="entries">
            {tools.map((tool) => (
              <ToolEntry key={tool.name} tool={tool} />
            ))}
          </ul>
        </Disclosure>
      )}
    </li>
  );
}

function ToolEntry({ tool }: { tool: Tool }) {
  return (
    <Expandable
      summary={
        <span class="entry-name">
          <code>{tool.name}</code>
          <span class="soft">{tool.title}</span>
        </span>
      }
      detail={() => (
        <>
          <p>{tool.description}</p>
          <JsonText label="As listed" text={JSON.stringify(tool)} />
        </>
      )}
    />
  );
}
