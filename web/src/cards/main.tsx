import '../design/tokens.css';
import '../design/base.css';
import './cards.css';
import { render } from 'preact';
import { keepTimeAs } from '../text/times';
import { Card } from './Card';
import { Frame } from './Frame';
import { connect } from './host';

const root = document.body.appendChild(document.createElement('main'));
let shown = 0;

render(<Frame eyebrow="Kept" title="One moment…" />, root);
void connect((result) => {
  const content = result?.structuredContent;
  if (content && 'locale' in content) keepTimeAs(content);
  render(result && <Card key={++shown} result={result} />, root);
});
