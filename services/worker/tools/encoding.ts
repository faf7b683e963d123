import { PICTURE_ENCODER, THREADS } from './ffmpeg.ts';
import type { Picture, Sound } from './probe.ts';

const AUDIO_BITRATE = 128_000;
/** Below this a picture is not worth having, and the result had better be a link. */
const MIN_VIDEO_BITRATE = 300_000;
const MAX_VIDEO_BITRATE = 8_000_000;

/** ffmpeg's options for each format of a result. With its index first, a file plays as it arrives. */
export const CONTAINERS = {
  mp4: ['-movflags', '+faststart', '-f', 'mp4'],
  m4a: ['-movflags', '+faststart', '-f', 'ipod'],
  mp3: ['-f', 'mp3'],
};

export interface Room {
  quality: number;
  fitBytes: number;
  durationSeconds: number | null;
}

export interface PictureEncoding {
  args: string[];
  isCopied: boolean;
  width: number;
  height: number;
}

const even = (pixels: number): number => Math.max(2, 2 * Math.round(pixels / 2));

function bitrateCap({ fitBytes, durationSeconds }: Room): number {
  const fitting = (0.9 * 8 * fitBytes) / (durationSeconds ?? Infinity) - AUDIO_BITRATE;
  return Math.floor(Math.min(fitting >= MIN_VIDEO_BITRATE ? fitting : Infinity, MAX_VIDEO_BITRATE));
}

/** Every Telegram client plays 8-bit 4:2:0 H.264 in SDR. That is copied, whatever its size. */
export function encodePicture(picture: Picture, room: Room): PictureEncoding {
  const { codec, pixelFormat, toneMap } = picture;
  if (codec === 'h264' && /^yuvj?420p$/.test(pixelFormat) && toneMap.length === 0) {
    return { args: ['-c:v', 'copy'], isCopied: true, width: picture.width, height: picture.height };
  }
  const scale = Math.min(1, room.quality / Math.min(picture.width, picture.height));
  const [width, height] = [even(picture.width * scale), even(picture.height * scale)];
  const cap = String(bitrateCap(room));
  const filters = [`scale=${width}:${height},setsar=1`, ...toneMap];
  const args = [
    ...['-vf', filters.join(','), '-pix_fmt', 'yuv420p', '-fps_mode', 'vfr'],
    ...['-c:v', PICTURE_ENCODER, '-preset', 'veryfast', '-crf', '24', ...THREADS],
    ...['-maxrate', cap, '-bufsize', cap],
  ];
  return { args, isCopied: false, width, height };
}

/** `copied` are the codecs that the result's container may hold as they are. */
export function encodeSound({ codec }: Sound, copied: string[]): string[] {
  if (copied.includes(codec)) return ['-c:a', 'copy'];
  return ['-c:a', 'aac', '-b:a', String(AUDIO_BITRATE), '-ac', '2'];
}
