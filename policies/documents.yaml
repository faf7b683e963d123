# Stored documents.
version: 1

# The largest document that the office may add.
maxSize: 2GiB

# An upload is refused if it would leave less than this free on the disk, which Postgres shares.
# A backup to the same disk stops short of it too.
keepFree: 256MiB

# How long a client's file is kept after it was stored: forever, or days, such as 1825d. An older
# file is deleted for good, collected or not, as soon as this takes effect. Its record stays.
keepFor: forever
