/** How a letter is written in the other alphabet, across the schemes that uploaders use. */
const SPELLINGS = new Map(
  `а:a б:b в:v,w г:g ґ:g д:d е:e,ye,je,ie,yo,jo,io,o є:ye,ie,e ж:zh,j з:z и:i,y і:i ї:yi,i
   й:y,j,i, к:k,c л:l м:m н:n о:o п:p р:r с:s т:t у:u,ou ф:f х:kh,h,x ц:ts,c,tz,cz ч:ch,tch
   ш:sh щ:shch,sch,sh ъ:,y ы:y,i ь:,y,i,j э:e ю:yu,ju,iu,u я:ya,ja,ia,a x:кс &:and,n,и,i`
    .split(/\s+/)
    .map((rule) => [rule.charAt(0), rule.slice(2).split(',')]),
);

/** Letters that Unicode does not take apart into a base and a mark. */
const PLAIN: Record<string, string> = {
  ё: 'е',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  $: 's',
};

/**
 * Lower case, without accents and punctuation. A comma and an ampersand stay, as words of their
 * own, because they part artists. Other scripts keep their marks: «мой» is not «мои».
 */
export function wordsOf(text: string): string[] {
  const plain = text
    .replace(/['’‘`´ʼ™®]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=\p{Script=Latin})\p{M}+|\u0301|\ufe0f/gu, '')
    .normalize('NFC')
    .replace(/[ёßæœøłđı$]/g, (letter) => PLAIN[letter] ?? letter)
    .replace(/\s[+×]\s/g, ' & ');
  return plain.match(/[\p{L}\p{N}\p{M}]+|[,&]/gu) ?? [];
}

function canBeSpelled(name: string, as: string): boolean {
  let reached = new Set([0]);
  for (const letter of name) {
    const ways = [letter, ...(SPELLINGS.get(letter) ?? [])];
    reached = new Set(
      [...reached].flatMap((at) =>
        ways.filter((way) => as.startsWith(way, at)).map((way) => at + way.length),
      ),
    );
    if (reached.size === 0) return false;
  }
  return reached.has(as.length);
}

/** Equal but for spacing and alphabet. Nothing is fuzzy: one letter makes another song. */
export function sameName(one: string[], other: string[]): boolean {
  const [a = '', b = ''] = [one, other].map((words) => words.join('').replaceAll(',', ''));
  return a !== '' && b !== '' && (canBeSpelled(a, b) || canBeSpelled(b, a));
}
