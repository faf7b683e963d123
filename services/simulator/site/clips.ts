// The sample videos, as ffmpeg's arguments. Each but the HLS one writes the file `clip`.

const words = (text: string): string[] => text.split(/\s+/);

const H264 = '-c:v libx264 -preset ultrafast -pix_fmt yuv420p -c:a aac -b:a 32k';

function sources(size: string, variant = 0): string {
  return `-f lavfi -i testsrc2=size=${size}:rate=10:duration=3,hue=h=${variant * 47}
    -f lavfi -i sine=frequency=${330 + variant * 20}:sample_rate=22050:duration=3`;
}

/** Its index is at the end, as a camera writes it. */
export const plain = (variant = 0): string[] =>
  words(`${sources('320x180', variant)} ${H264} -f mp4 clip`);

export const portrait = words(`${sources('720x1280')} ${H264} -crf 38 -f mp4 clip`);

/** Stored as 160x180, shown as 320x180. */
export const anamorphic = words(`${sources('160x180')} -vf setsar=2 ${H264} -f mp4 clip`);

export const webm = words(
  `${sources('320x180')} -c:v libvpx -deadline realtime -cpu-used 8 -c:a libopus -f webm clip`,
);

/** The encoder pads the picture's own stream, so that a remux does not shrink it. */
export function large(megabytes: number): string[] {
  const rate = Math.ceil((megabytes * 8e6) / 3);
  return words(`${sources('320x180')} ${H264} -b:v ${rate} -maxrate ${rate}
    -bufsize ${Math.ceil(rate / 8)} -x264-params filler=1 -f mp4 clip`);
}

/** Flat bars, whose colours are easy to compare: as they are, or as a phone would film them in HDR. */
export function bars(transfer?: 'arib-std-b67' | 'smpte2084'): string[] {
  const sdr = 'setparams=color_trc=bt709:color_primaries=bt709:colorspace=bt709:range=tv';
  const hdr = `,zscale=t=linear,format=gbrpf32le,zscale=p=bt2020,zscale=t=${transfer}:m=bt2020nc:r=tv:npl=203,format=yuv420p10le`;
  return words(`-f lavfi -i smptehdbars=size=256x144:rate=2:duration=1
    -vf ${sdr}${transfer ? hdr : ''} -c:v libx264 -preset ultrafast -qp 4 -f mp4 clip`);
}

/** Ten seconds of MP3 without a header, so that it can be repeated. */
export const RADIO_BYTES_A_SECOND = 16_000;
export const radio = words(`-f lavfi -i sine=duration=10 -c:a libmp3lame
  -b:a ${8 * RADIO_BYTES_A_SECOND} -write_xing 0 -id3v2_version 0 -f mp3 clip`);

/** The same sound as a file, whose header declares its duration. */
export const RECORDING_SECONDS = 15;
export const recording = words(`-f lavfi -i sine=duration=${RECORDING_SECONDS} -c:a libmp3lame
  -b:a ${8 * RADIO_BYTES_A_SECOND} -f mp3 clip`);

/** Four hours, at a frame a minute. */
export const long = words(
  `-f lavfi -i color=size=32x32:rate=1/60:duration=14400 ${H264} -f mp4 clip`,
);

/** 360p and 180p, with the sound apart from both. */
export const hls = [
  ...words(`${sources('640x360')} -map 0:v -map 0:v -map 1:a ${H264} -g 10 -s:v:1 320x180
    -b:v:0 400k -b:v:1 100k -f hls -hls_time 1 -hls_playlist_type vod -master_pl_name master.m3u8`),
  ...['-var_stream_map', 'v:0,agroup:sound v:1,agroup:sound a:0,agroup:sound', 'part%v.m3u8'],
];
