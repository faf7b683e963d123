import { crc32, deflateRawSync } from 'node:zlib';

/** A part's text, or bytes that are already deflated, with the size that the archive declares. */
type Part = string | { deflated: Buffer; size: number };

export function zipOf(parts: Record<string, Part>): Buffer {
  const [bodies, listing]: Buffer[][] = [[], []];
  let offset = 0;
  for (const [name, part] of Object.entries(parts)) {
    const { deflated, size } =
      typeof part === 'string'
        ? { deflated: deflateRawSync(part), size: Buffer.byteLength(part) }
        : part;
    const facts = Buffer.alloc(26);
    facts.writeUInt16LE(20, 0);
    facts.writeUInt16LE(8, 4);
    facts.writeUInt32LE(typeof part === 'string' ? crc32(part) : 0, 10);
    facts.writeUInt32LE(deflated.length, 14);
    facts.writeUInt32LE(size, 18);
    facts.writeUInt16LE(name.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    listing.push(Buffer.from('PK\x01\x02\x14\0'), facts, place, Buffer.from(name));
    bodies.push(Buffer.concat([Buffer.from('PK\x03\x04'), facts, Buffer.from(name), deflated]));
    offset += bodies.at(-1)!.length;
  }
  const end = Buffer.alloc(22);
  end.write('PK\x05\x06');
  for (const at of [8, 10]) end.writeUInt16LE(bodies.length, at);
  end.writeUInt32LE(Buffer.concat(listing).length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...bodies, ...listing, end]);
}

/** A string is a text cell, or the cell's own XML if it begins with `<`. */
type Cell = string | number;
const cellXml = (cell: Cell) => {
  if (typeof cell === 'number') return `<c><v>${cell}</v></c>`;
  return cell.startsWith('<') ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
};
export const rowsXml = (rows: Cell[][]) =>
  rows.map((cells) => `<row>${cells.map(cellXml).join('')}</row>`).join('');
export const sheetXml = (rows: Cell[][], after = '') =>
  `<worksheet><sheetData>${rowsXml(rows)}</sheetData>${after}</worksheet>`;

/** Sheets by name; one whose name begins with a dot is hidden. `more` are further parts. */
export function workbookOf(sheets: Record<string, Part>, more: Record<string, Part> = {}): Buffer {
  const names = Object.keys(sheets);
  const relation = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="http://example.com/${type}" Target="${target}"/>`;
  const listed = names.map(
    (name, at) =>
      `<sheet name="${name}" r:id="s${at}"${name[0] === '.' ? ' state="hidden"' : ''}/>`,
  );
  const relations = [
    ...names.map((_, at) => relation(`s${at}`, 'worksheet', `/xl/${at}.xml`)),
    relation('t', 'sharedStrings', 'sharedStrings.xml'),
  ];
  return zipOf({
    'xl/workbook.xml': `<workbook><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relations.join('')}</Relationships>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/${at}.xml`, sheets[name]!])),
    ...more,
  });
}
