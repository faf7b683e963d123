# Sending many files at once.
version: 1

# After a batch is sent, clients see nothing of it for this long, and it can be undone.
undoWindow: 1m

# A batch that was begun and not sent within this time is undone, and its files are deleted.
abandonAfter: 1d
