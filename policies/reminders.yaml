# Reminders about documents that nobody has downloaded, and the call list that follows them.
# Days and hours are those of the office's time zone.
version: 1

# How many reminders an account gets about one document. With 0, clients get none, and documents
# go straight to the call list after the wait.
count: 2

# The wait before each reminder, and after the last one before the call list. With 2, a document
# sent on Monday is reminded of on Wednesday and on Friday, and is on the call list on Tuesday.
waitWorkingDays: 2

# Reminders, and messages to staff about stuck clients, go only on these days and in these hours.
workingDays: [mon, tue, wed, thu, fri]
workingHours: { from: '09:00', until: '18:00' }

# Days off, as 2027-05-10, or as 01-01 for every year; and single dates that are worked after all.
holidays: []
extraWorkingDates: []

# A client whose link has run out of retries is stuck once they have asked for no new one this long.
stuckAfter: 10m

# An older document stays on the board, but gets no reminder and leaves the call list.
giveUpAfter: 45d
