# Files that clients send to the office. They are kept as long as `keepFor` in documents.yaml says.
version: 1
# False turns every client's file away, with a message that says so.
accept: true
# The largest file. In the bot, Telegram's own limit of 20 MB comes first.
maxSize: 2GiB
# What one client may send in any 24 hours, counting files that were taken back.
perDay: { files: 500, size: 5GiB }
# What is kept for one client. Staff make room by deleting files.
perClient: 20GiB
# A client's file is refused if it would leave less than this free on the disk. Keep it above
# `keepFree` in documents.yaml, so that the office can still send when clients no longer can.
keepFree: 1GiB
