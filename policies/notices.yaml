# The bot's messages about new documents. A burst becomes one message for each account.
version: 1

# The message goes once no further document has come for this long...
quietFor: 2s

# ...or once the first of them has waited this long.
waitAtMost: 1m

# Messages that Talon sends unasked show on a locked phone. With `true`, no notice, reminder, recall or
# correction names a document, in its text or on a button, whether to a client or to staff.
# A sending's title and note are left out too, since they can tell as much as a name. The message gives
# the number of documents, the date and, to an account that serves several clients, the client's name.
# People still read names, titles and notes in their inbox, and in the answer to a tap.
hideNames: false
