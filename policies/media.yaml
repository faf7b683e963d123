# Videos and tracks that the bot fetches from a link.
version: 1

# Who may ask: `bound` (accounts bound to a client, and staff), `everyone` or `nobody`.
who: bound

# How many fetches each queue holds, running ones included.
queueDepth: { video: 60, music: 30 }

# How many requests one account may have open at once.
perAccount: 3

# A worker runs one track and one video at a time. It takes one more video for each
# `oneMorePer` of the host's memory beyond 2 GiB, up to `atMost`.
videosAtOnce: { oneMorePer: 4GiB, atMost: 4 }

# All the files that workers may hold at once, on the disk that Postgres shares.
spoolQuota: 4GiB

# A fetch is stopped past any of these, whatever its source declares.
maxSize: 500MB
maxDuration: 3h
jobTimeout: 15m

# A request that no worker has finished by then is given up, with an apology.
giveUpAfter: 2h

# Finished and failed jobs that each queue keeps in Redis, for the operator to look at.
keptJobs: { count: 100, for: 1d }

# Files that Telegram already has, which are sent again without a fetch. The longest unused go first.
cache: { entries: 20000, for: 30d }

# A result too big for Telegram becomes a one-time link. It is deleted after `keptFor`, and
# no more is stored while all such files together would pass `total`. An account that already
# has one gets no other that would take it past `accountPercent` of that.
largeFiles: { keptFor: 24h, total: 4GiB, accountPercent: 25 }

# The platforms that metrics and alerts tell apart; any other host counts as `other`. A host stands
# for its subdomains too, and the longest match wins. A link to a `tracks` host goes to the track
# engine. A host may have a port and the start of a path, as in `example.com:8443/music/`.
platforms:
  youtube: { hosts: [youtube.com, youtu.be] }
  youtube-music: { hosts: [music.youtube.com], tracks: true }
  soundcloud: { hosts: [soundcloud.com], tracks: true }
  spotify: { hosts: [open.spotify.com], tracks: true }
  apple-music: { hosts: [music.apple.com], tracks: true }
  yandex-music: { hosts: [music.yandex.ru, music.yandex.com], tracks: true }
  instagram: { hosts: [instagram.com] }
  tiktok: { hosts: [tiktok.com] }
  vk: { hosts: [vk.com, vk.ru, vkvideo.ru] }
  rutube: { hosts: [rutube.ru] }
  vimeo: { hosts: [vimeo.com] }
  x: { hosts: [x.com, twitter.com] }

# Where the track engine searches. `search` is what yt-dlp is given, with the words for `{query}`.
trackSources:
  - { name: youtube, search: 'ytsearch8:{query}' }
  - { name: soundcloud, search: 'scsearch8:{query}' }

egress:
  # Workers reach public addresses only. Each exact `host:port` here is let through as well.
  exceptions: []
