# One-time links. A link keeps the policy it was issued under, so an edit reaches new links only.
version: 1

# How long a link can be claimed.
ttl: 24h

# How many times a broken download makes the link free again: 3 gives four attempts in all.
retryCap: 3

# How many further links one account may ask for, for one document. The first link is free.
reissueLimit: { count: 5, per: 1h }

# How long a claim holds the link while nothing is being fetched, or while no byte moves.
lease: 15s

# A phone can lose a file that the server has already sent. For this long afterwards, whoever
# claimed the link may resume, and may start over `settleRepeats` times. 0s turns this off.
# For a small file, Telegram for Android needs one repeat, and one more each time its dialog is cancelled.
settleWindow: 5m
settleRepeats: 3

# What one claim may fetch: so many requests, and `timesSize` times the file's size plus `plus`.
# A request that gets 64 KiB of new bytes is not counted.
attemptBudget: { requests: 64, timesSize: 4, plus: 16MiB }
