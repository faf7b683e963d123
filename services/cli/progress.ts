import { readableSize } from '../platform/terminal/readable.ts';
import { revealHidden } from '../platform/text/hidden-characters.ts';

export interface Progress extends Disposable {
  show(sentBytes: number, sizeBytes: number): void;
}

const REDRAW_MS = 100;
const BAR_WIDTH = 20;

/** One line that redraws itself on a terminal, and nothing anywhere else. */
export function showProgress(
  name: string,
  terminal: NodeJS.WriteStream,
  amount: (whole: number) => string = readableSize,
): Progress {
  let drawnAt = -Infinity;
  function draw(line: string): void {
    if (!terminal.isTTY) return;
    terminal.write(`\r${line.slice(0, (terminal.columns || 80) - 1)}`);
    terminal.clearLine(1);
  }
  return {
    show(sentBytes, sizeBytes) {
      if (!terminal.isTTY) return;
      if (sentBytes < sizeBytes && performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      const share = sentBytes / sizeBytes;
      const bar = '#'.repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, '.');
      const percent = String(Math.floor(share * 100)).padStart(3);
      draw(`[${bar}] ${percent}% of ${amount(sizeBytes)}  ${revealHidden(name)}`);
    },
    [Symbol.dispose]: () => draw(''),
  };
}
