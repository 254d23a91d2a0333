import './Tabs.css';

interface Tab {
  path: string;
  label: string;
}

/** The parts of one page, each at an address of its own: `#/page/path`. */
export function Tabs(props: { label: string; page: string; tabs: Tab[]; current: Tab }) {
  return (
    <nav class="tabs" aria-label={props.label}>
      {props.tabs.map((tab) => (
        <a
          key={tab.path}
          href={`#/${props.page}/${tab.path}`}
          aria-current={tab === props.current ? 'page' : undefined}
        >
          {tab.label}
        </a>
      ))}
    </nav>
  );
}
