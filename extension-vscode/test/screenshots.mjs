// Takes the README's pictures into the folder that the first argument names; with "all", more to look over.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Workbench } from './workbench.mjs';

const [folder, all] = process.argv.slice(2);
const code = new Workbench();

async function shoot(name, height) {
  await sleep(700); // for fades
  await code.page.screenshot({ path: path.join(folder, `${name}.png`), clip: { x: 0, y: 0, width: 1000, height } });
  await code.press('Escape');
}

async function hover(name, line, column, height) {
  await code.goTo(line, column);
  await code.command('Show or Focus Hover');
  await code.see('.monaco-hover:not(.hidden)', /U\+/);
  await shoot(name, height);
}

try {
  await code.start({
    'values.txt': 'q=café & thé\n',
    '.env': 'DATABASE_URL=postgres://app:de@mo@db.example.com/shop\nSEARCH=https://${HOST}/search?q=blue+pot&off=20%25\n'
      + 'EVENTS=https://example.com/events?since=2024-03-01T10:00:00+02:00\n',
    'scripts.md': ['café & thé', 'فخار أزرق', '陶器とカップ', '👩‍💻😀é'].map((value) => `https://example.com/?q=${encodeURIComponent(value)}\n`).join('')
      + 'https://id.example.com/oauth/authorize?response_type=code&client_id=shop&scope=openid+email&state=af0ifjsldkj'
      + '&redirect_uri=https%3A%2F%2Fapp.example.com%2Fcb%3Fnext%3D%252Fcart%253Fitem%253D7%26from%3Dmail&code_challenge_method=S256\n',
  }, {
    'workbench.colorTheme': 'Default Dark Modern', 'workbench.activityBar.location': 'hidden', 'breadcrumbs.enabled': false,
    'editor.links': false, 'editor.occurrencesHighlight': 'off', 'workbench.hover.delay': 100000,
    'editor.hover.above': false, 'editor.fontFamily': 'DejaVu Sans Mono', 'editor.unicodeHighlight.ambiguousCharacters': false,
  }, { viewport: { width: 1000, height: 760 }, deviceScaleFactor: 1.5 });
  await code.press('Control+b');
  await code.command('View: Close Editor');

  await code.open('values.txt');
  await code.press('Shift+End');
  await code.command('URL: Encode…');
  await code.see('.quick-input-list .monaco-list-row.focused', 'characters');
  await shoot('picker', 360);
  await code.open('.env');
  await code.see('.squiggly-error');
  await hover('diagnostics', 2, 59, 380);
  if (all) {
    await code.open('scripts.md');
    for (const [line, name] of ['latin', 'arabic', 'cjk', 'emoji'].entries()) await hover(name, line, 25, 420);
    await hover('oauth', 4, 10, 620);
    await hover('nested', 4, 130, 480);
  }
} finally {
  await code.stop();
}
