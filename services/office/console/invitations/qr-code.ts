import { encode } from 'uqr';
import { html, type Html } from '../../../platform/text/html.ts';

/** Black on white in any theme, with the quiet border that scanners need. */
export function qrCode(text: string, label: string): Html {
  // Trying all eight masks is most of the work, and a random code looks alike under each.
  const { size, data } = encode(text, { ecc: 'M', border: 4, maskPattern: 0 });
  const strokes = data.flatMap((row, y) =>
    [...row.map(Number).join('').matchAll(/1+/g)].map(
      (run) => `M${run.index} ${y}.5h${run[0].length}`,
    ),
  );
  return html`<svg class="qr" role="img" aria-label="${label}" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges"><rect width="${size}" height="${size}" fill="#fff"/><path stroke="#000" d="${strokes.join('')}"/></svg>`;
}
