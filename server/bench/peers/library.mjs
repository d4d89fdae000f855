import fs from 'node:fs';
import readline from 'node:readline';

const [direction, file, repeats] = process.argv.slice(2);
const convert = direction === 'encode' ? encodeURIComponent : decodeURIComponent;
const values = JSON.parse(fs.readFileSync(file, 'utf8'));

readline.createInterface({ input: process.stdin }).on('line', () => {
  const start = process.hrtime.bigint();
  for (let i = 0; i < Number(repeats); i++) for (const value of values) globalThis.sink = convert(value);
  console.log(String(process.hrtime.bigint() - start));
});
