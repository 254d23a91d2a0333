import './Talk.css';
import { Icon } from '../components/Icon';
import { closePanel, openPanel, panelOpen } from './listening';

export function TalkButton() {
  return (
    <button
      type="button"
      class="talk-button"
      aria-label="Talk to Kept"
      aria-expanded={panelOpen.value}
      onClick={(event) => {
        // Safari doesn't focus a clicked button, and the panel hands the focus back to it.
        event.currentTarget.focus();
        if (panelOpen.value) closePanel();
        else openPanel();
      }}
    >
      <Icon name="microphone" />
      <span>Talk to Kept</span>
    </button>
  );
}
