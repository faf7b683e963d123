# The web inbox at /my, and the passes that open it.
version: 1

# A session ends after `idle` without a request, and `longest` after it began.
session: { idle: 30m, longest: 4h }

# How long a sign-in link works. Each works once.
signInLinkTtl: 15m

# How long a pass works, and how many wrong PINs lock it. A pass keeps the terms it was made with.
pass: { ttl: 7d, wrongPins: 5 }
