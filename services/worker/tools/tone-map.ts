/** ffprobe's names for HLG and PQ. */
const HDR_TRANSFERS = ['arib-std-b67', 'smpte2084'];
/** In cd/m². HDR puts paper white here (ITU-R BT.2408), and most of its highlights below the peak. */
const [WHITE, PEAK] = [203, 1_000];
/** Light up to this part of white stays as it is. The rest is compressed, to keep the highlights. */
const KNEE = 0.6;

export interface Colours {
  color_transfer?: string | undefined;
  color_primaries?: string | undefined;
  color_space?: string | undefined;
}

/** ffmpeg's filters that turn an HDR picture into BT.709. None for any other picture. */
export function toneMapFilters({ color_transfer = '', ...tags }: Colours): string[] {
  if (!HDR_TRANSFERS.includes(color_transfer)) return [];
  // zscale refuses a picture that lacks a tag.
  const primaries = /^(bt709|smpte432)$/.exec(tags.color_primaries ?? '')?.[0] ?? 'bt2020';
  const matrix = tags.color_space === 'bt709' ? 'bt709' : 'bt2020nc';
  return [
    `setparams=color_trc=${color_transfer}:color_primaries=${primaries}:colorspace=${matrix}`,
    `zscale=transfer=linear:npl=${WHITE},format=gbrpf32le,zscale=primaries=bt709`,
    `tonemap=mobius:param=${KNEE}:peak=${PEAK / WHITE}:desat=0`,
    'zscale=transfer=bt709:matrix=bt709:range=limited,format=yuv420p',
  ];
}
