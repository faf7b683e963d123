// What the pinned yt-dlp says, by the file of its source that says it. Text in «» is filled in at
// run time: by yt-dlp, or with the site's own words, which its source does not hold.

const HINT = '«. Use --cookies, --cookies-from-browser, --username and --password»';

// prettier-ignore
export const ERRORS: Record<string, [reason: string, message: string][]> = {
  'extractor/youtube/_video': [
    ['blocked', 'All player responses are invalid. Your IP is likely being blocked by Youtube'],
    ['blocked', '«Video unavailable». YouTube is requiring a captcha challenge before playback'],
    ['blocked', "«Video unavailable. »This content isn't available, try again later"],
    ['blocked', '«The current session »has been rate-limited by YouTube for up to an hour'],
    ['blocked', `«Sign in to confirm you’re not a bot»${HINT}`],
    ['country-blocked', 'The uploader has not made this video available in your country'],
    ['private', `«Private video. Sign in if you’ve been granted access to this video»${HINT}`],
    ['private', `«Sign in to confirm your age»${HINT}`],
    ['gone', '«Video unavailable. This video has been removed by the uploader»'],
    ['live', '«This live event will begin in 3 hours.»'],
    ['source-failed', 'Failed to extract any player response'],
  ],
  'extractor/instagram': [
    ['blocked', `Instagram sent an empty media response. Check if this post is accessible${HINT}`],
    ['blocked', `You have exceeded the rate-limit for accessing posts anonymously${HINT}`],
    ['private', `This content is only available for registered users who follow this account${HINT}`],
    ['private', `This content is unreachable${HINT}`],
    ['private', `You need to log in to access this content${HINT}`],
    ['unsupported', 'There is no video in this post'],
  ],
  'extractor/tiktok': [
    ['blocked', `TikTok is requiring login for access to this content${HINT}`],
    ['blocked', 'Your IP address is blocked from accessing this post'],
    ['private', `You do not have permission to view this post. Log into an account${HINT}`],
    ['private', `This post may not be comfortable for some audiences. Log in for access${HINT}`],
    ['gone', 'Video not available, status code «10217»'],
    ['gone', 'This livestream has ended'],
    ['source-failed', 'Video not available, status code «0»'],
    ['source-failed', 'Unable to extract universal data for rehydration'],
    ['source-failed', 'Unable to solve JS challenge'],
  ],
  'extractor/twitter': [
    ['private', `You are not authorized to view this protected tweet${HINT}`],
    ['private', `NSFW tweet requires authentication${HINT}`],
    ['private', 'Twitter API says: «This account owner limits who can view their Posts»'],
    ['gone', 'Twitter API says: «This Post was deleted by the Post author»'],
    ['gone', 'Twitter API says: «This Post is from a suspended account»'],
    ['gone', 'Requested tweet is unavailable'],
    ['gone', 'Video #«2» is unavailable'],
    ['gone', 'This broadcast is no longer available'],
    ['gone', 'Twitter Space not found'],
    ['gone', 'Twitter Space ended and replay is disabled'],
    ['live', 'Twitter Space not started yet'],
    ['live', 'This broadcast has not yet started'],
    ['unsupported', 'No video could be found in this tweet'],
    ['unsupported', 'Media #«1» is not a video'],
    ['source-failed', 'Could not retrieve guest token'],
  ],
  'extractor/vk': [
    ['blocked', 'You are trying to log in from an unusual location'],
    ['private', 'Access denied to video «1_2».'],
    ['private', 'Video «1_2» is only available for registered users'],
    ['gone', 'Video «1_2» does not exist.'],
    ['gone', 'Video «1_2» has been removed from public access due to rightholder complaint.'],
    ['gone', 'Video «1_2» is no longer available, because its author has been blocked.'],
    ['gone', 'Видеозапись «Пример» была изъята из публичного доступа'],
    ['country-blocked', 'Video «1_2» is not available in your region.'],
    ['source-failed', 'Video «1_2» is temporarily unavailable.'],
  ],
  'extractor/vimeo': [
    ['needs-cookies', `The «web» client only works when logged-in${HINT}`],
    ['blocked', 'This request has been blocked due to its TLS fingerprint'],
    ['blocked', 'If you are using a data center IP or VPN/proxy, your IP may be blocked'],
    ['blocked', `Authentication may be needed due to your location.${HINT}`],
    ['private', 'This video is protected by a password, use the --video-password option'],
    ['private', 'Cannot download embed-only video without embedding URL'],
    ['private', 'This event has not been made available to anyone'],
    ['live', 'This live event is scheduled for «noon»'],
  ],
  'extractor/dailymotion': [['gone', '«dailymotion» said: «This video has been deleted»']],
  'extractor/soundcloud': [['source-failed', 'Unable to extract client id']],
  'extractor/facebook': [
    ['private', `This video is age-restricted and requires authentication${HINT}`],
    ['gone', 'The video is not available, Facebook said: «"Sorry"»'],
    ['unsupported', `No video found. Check if this post is accessible${HINT}`],
  ],
  'extractor/rutube': [
    ['blocked', 'Request is blocked for unknown reasons'],
    ['country-blocked', '«Видео недоступно в вашей стране»'],
  ],
  'extractor/odnoklassniki': [
    ['private', 'This video is paid, subscribe to download it'],
    ['gone', 'The author of this video has not been found or is blocked'],
  ],
  'extractor/generic': [
    ['blocked', 'Got HTTP Error 403 caused by Cloudflare anti-bot challenge'],
    ['unsupported', "«'a'» is not a valid URL"],
  ],
  'extractor/common': [
    ['private', `This video is only available for registered users${HINT}`],
    ['drm', 'This video is DRM protected'],
    ['country-blocked', 'This video is not available from your location due to geo restriction'],
    ['blocked', 'Access to this webpage has been blocked by decision of the Russian government'],
  ],
  'networking/exceptions': [
    ['blocked', 'HTTP Error «429: Too Many Requests»'],
    ['private', 'HTTP Error «401: Unauthorized»'],
    ['gone', 'HTTP Error «404: Not Found»'],
    ['country-blocked', 'HTTP Error «451: Unavailable For Legal Reasons»'],
    ['source-failed', 'HTTP Error «403: Forbidden»'],
    ['source-failed', 'HTTP Error «503: Service Unavailable»'],
  ],
  'utils/_utils': [
    ['live', 'The channel is not currently live'],
    ['unsupported', 'Unsupported URL: «https://example.com/rate-limit»'],
  ],
  YoutubeDL: [
    ['country-blocked', '«Video unavailable\n»You might want to use a VPN or a proxy server'],
    ['fault', 'none of these impersonate targets are available: «chrome»'],
    ['source-failed', 'Requested format is not available'],
    ['source-failed', 'No video formats found!'],
  ],
};

// prettier-ignore
export const WARNINGS: Record<string, [warning: string | undefined, message: string][]> = {
  'extractor/youtube/_video': [
    ['no-js-runtime', 'No supported JavaScript runtime could be found'],
    ['solver-failed', 'Signature solving failed: Some (or all) formats may be missing'],
    ['solver-failed', 'n challenge solving failed: Some (or all) formats may be missing'],
  ],
  'extractor/youtube/jsc/_builtin/node': [
    ['solver-killed', '«Error solving n challenge: »Error running node process (returncode: «-9)»'],
    ['solver-failed', '«Error solving n challenge: »Error running node process (returncode: «1)»'],
  ],
  'extractor/youtube/_base': [['cookies-expired', 'YouTube account cookies are no longer valid']],
  'extractor/instagram': [['cookies-expired', 'Instagram account cookies are no longer valid']],
  'extractor/generic': [[undefined, 'URL could be a direct video link, returning it as such.']],
  YoutubeDL: [['no-impersonation', 'no impersonate target is available']],
};
