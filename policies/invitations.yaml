# Invitations bind an account to a client or to staff. Each works once.
version: 1

# How long a client's invitation works, and how long a staff member's does.
ttl: 7d
staffTtl: 24h

# After this many wrong codes, an account must wait before it can try another.
guessLimit: { count: 5, per: 15m }

# The country of a phone number that is typed without its country code, as in 8 912 345-67-89.
phoneCountry: RU
