# The web inbox at /my, and the passes that open it.
version: 1

# A session ends after `idle` without a request, and `longest` after it began.
session: { idle: 30m, longest: 4h }

# How long a sign-in link works. Each works once.
signInLinkTtl: 15m

# The link in a mailed notice signs in at once, but only in a browser in which that address has signed
# in within this time, and has not signed out. Any other is mailed a sign-in link first. 0s: always.
knownBrowserTtl: 100d

# How long a pass works, and how many wrong PINs lock it. A pass keeps the terms it was made with.
pass: { ttl: 7d, wrongPins: 5 }
