import { Notice } from '../../components/Notice';
import { Page, Pending } from '../../components/Page';
import { isDemo } from '../../kept/household';
import { useLive } from '../../kept/live';
import { readVoice, saveVoice, type VoiceSettings } from '../../kept/voice-api';
import { toSettings } from '../../shell/router';
import { atHome } from '../../talk/at-home';
import { OwnWords } from './OwnWords';
import { Satellites } from './Satellites';
import { Servers } from './Servers';

export function VoicePage() {
  return (
    <Page title="Voice" back={toSettings}>
      <div class="stack-loose">
        {isDemo.value ? (
          <Notice tone="quiet">
            <p>Voice servers and satellites are set up in your own household, not in the demo.</p>
          </Notice>
        ) : (
          <AtHome />
        )}
        <OwnWords />
      </div>
    </Page>
  );
}

function AtHome() {
  const live = useLive('household', readVoice);
  const saved = live.data.value?.settings;
  if (!saved) return <Pending live={live} />;
  async function save(changes: Partial<VoiceSettings>) {
    atHome.value = await saveVoice(changes);
    live.set(atHome.value);
  }
  return (
    <>
      <Servers saved={saved} save={save} />
      <Satellites saved={saved} save={save} />
    </>
  );
}
