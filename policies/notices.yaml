# The bot's messages about new documents. A burst becomes one message for each account.
version: 1

# The message goes once no further document has come for this long...
quietFor: 2s

# ...or once the first of them has waited this long.
waitAtMost: 1m
