# Stored documents.
version: 1

# The largest document that the office may add.
maxSize: 2GiB

# An upload is refused if it would leave less than this free on the disk, which Postgres shares.
keepFree: 256MiB
