const PAGE = { width: 595, height: 842 };

function stream(dictionary: string, data: Buffer): Buffer {
  return Buffer.concat([
    Buffer.from(`<< ${dictionary} /Length ${data.length} >>\nstream\n`),
    data,
    Buffer.from('\nendstream'),
  ]);
}

/** Ruled paper as a grey image of about this many bytes. It stands in for a scan. */
function paper(sizeBytes: number): Buffer {
  const side = Math.ceil(Math.sqrt(sizeBytes));
  const pixels = Buffer.alloc(side * side, 0xfa);
  for (let row = 80; row < side; row += 160) pixels.fill(0xd8, row * side, (row + 4) * side);
  const image = `/Subtype /Image /Width ${side} /Height ${side}`;
  return stream(`${image} /ColorSpace /DeviceGray /BitsPerComponent 8`, pixels);
}

/** A one-page PDF. The text is ASCII, which needs no embedded font. */
export function samplePdf(heading: string, lines: string[], scanBytes = 1): Buffer {
  const show = (line: string): string => `(${line.replace(/[\\()]/g, '\\$&')}) '`;
  const content = [
    `q ${PAGE.width} 0 0 ${PAGE.height} 0 0 cm /Paper Do Q`,
    `BT 24 TL 72 780 Td /Text 20 Tf ${show(heading)} T* /Text 12 Tf`,
    ...lines.map(show),
    'ET',
  ];
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${PAGE.width} ${PAGE.height}] /Contents 4 0 R ` +
      '/Resources << /Font << /Text 5 0 R >> /XObject << /Paper 6 0 R >> >> >>',
    stream('', Buffer.from(content.join('\n'))),
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    paper(scanBytes),
  ];

  const parts: Buffer[] = [];
  let offset = 0;
  const write = (part: string | Buffer): void => {
    parts.push(Buffer.from(part));
    offset += Buffer.byteLength(part);
  };
  write('%PDF-1.4\n');
  const index = objects.map((object, position) => {
    const entry = `${String(offset).padStart(10, '0')} 00000 n \n`;
    [`${position + 1} 0 obj\n`, object, '\nendobj\n'].forEach(write);
    return entry;
  });
  const size = objects.length + 1;
  write(
    `xref\n0 ${size}\n0000000000 65535 f \n${index.join('')}` +
      `trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${offset}\n%%EOF\n`,
  );
  return Buffer.concat(parts);
}
