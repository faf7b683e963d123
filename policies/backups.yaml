# How long backups are kept. A backup stays while any one of these rules wants it, and those of
# the last two days always stay.
version: 1

# The last backup of each of so many days...
keepDaily: 7

# ...weeks...
keepWeekly: 4

# ...and months. A document that is removed from Talon stays in backups for about this long.
keepMonthly: 6
