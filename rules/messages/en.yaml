# What on-call reads: plain text of at most 300 characters each. These become the rules' annotations.
WebhookHijacked:
  summary: >-
    {{ if eq $labels.difference "outdated" }}The bot's webhook still follows the earlier settings. It leads to {{ $labels.host }}.
    {{- else }}The bot's webhook was changed, and not by Talon. It leads to {{ $labels.host }} (what differs: {{ $labels.difference }}).{{ end }}
  impact: >-
    {{ if eq $labels.difference "outdated" }}The bot may not get their messages.
    {{- else }}Their messages and invitation codes may go to a stranger, who can answer as the bot.{{ end }}
  action: >-
    {{ if eq $labels.difference "outdated" }}Run `talon webhook set`.
    {{- else }}Revoke the bot's token in @BotFather, then run `talon rotate bot-token` on the server.{{ end }}
  resolved: the webhook leads to Talon again.
WebhookRemoved:
  summary: The bot's webhook was removed.
  impact: The bot does not answer. Links that they already have still work.
  action: If none of you used the bot's token elsewhere, treat it as stolen. Otherwise run `talon webhook set`.
  resolved: the webhook is in place again.
BotTokenRefused:
  summary: Telegram refuses the bot's token.
  impact: The bot neither answers nor announces documents. Links that they already have still work.
  action: Get the current token from @BotFather and run `talon rotate bot-token`.
  resolved: Telegram accepts the bot's token, and the webhook is in place.
TelegramUnreachable:
  summary: The server cannot reach Telegram. This message may have been held up by that.
  impact: The bot is slow or silent. Links that they already have still work.
  action: Run `talon status`, and check the server's network and DNS.
  resolved: the server reaches Telegram again.
WebhookNeverSet:
  summary: The bot has not managed to set its webhook.
  impact: The bot does not answer.
  action: Run `talon webhook show` to see what stops it.
  resolved: the webhook is set.
WebhookBackedUp:
  summary: Messages to the bot are piling up at Telegram.
  impact: The bot answers late or not at all.
  action: Run `talon status`, then `docker logs --tail 50 talon-bot`.
  resolved: Telegram delivers messages to the bot again.
WatchdogSilent:
  summary: The watchdog has stopped checking the webhook.
  impact: Nothing yet, but a hijack would now go unnoticed.
  action: Run `docker logs --tail 50 talon-watchdog`.
  resolved: the watchdog checks the webhook again.
ServiceDown:
  summary: The service {{ $labels.instance }} is down.
  impact: >-
    {{ if eq $labels.job "issuer" }}Links do not open, unless another issuer is running.
    {{- else if eq $labels.job "bot" }}The bot is silent. Links that they already have still work.
    {{- else if eq $labels.job "office" }}They can download, but staff cannot send them anything.
    {{- else if eq $labels.job "inbox" }}The web inbox does not open, so e-mail and passes get no new links. The bot works.
    {{- else if eq $labels.job "keeper" }}Nothing yet, but backups, certificate renewal and database alerts have stopped.
    {{- else }}Documents and links are not affected.{{ end }}
  action: Run `docker logs --tail 50 talon-{{ $labels.instance }}`.
  resolved: the service {{ $labels.instance }} is running again.
ServiceRestarting:
  summary: The service {{ $labels.instance }} keeps restarting.
  impact: Downloads may break off and answers may be late. Nothing is lost.
  action: Run `docker logs --tail 100 talon-{{ $labels.instance }}`.
  resolved: the service {{ $labels.instance }} has not restarted for half an hour.
NginxDown:
  summary: nginx is down.
  impact: Links do not open, and the bot does not answer.
  action: Run `docker logs --tail 50 talon-nginx`.
  resolved: nginx is running again.
CanaryFailing:
  summary: A trial download, made on the server itself, keeps failing.
  impact: Their links most likely fail too.
  action: Run `docker logs --tail 50 talon-watchdog` to see which step fails.
  resolved: trial downloads succeed again.
DownloadsNeverFinish:
  summary: Clients keep pressing Download, and no download has finished for an hour.
  impact: They do not get their documents.
  action: Try a link on a phone over mobile data, and read `talon journal --type interrupted`.
  resolved: downloads finish again.
BreaksNotResumed:
  summary: Over half of the last hour's downloads broke off and were not resumed.
  impact: Many have to start over, and some will run out of attempts.
  action: Read `talon journal --type interrupted` for a common reason or network.
  resolved: few downloads are breaking off now.
DocumentDamaged:
  summary: A stored document is damaged or cannot be read.
  impact: That document cannot be downloaded. Nobody gets wrong bytes, and the link is not spent.
  action: Read `docker logs --since 1h talon-issuer`. If the disk or the bucket is failing, mend that. Recall nothing yet, as Talon restores a damaged file from the backups, and tells you if it cannot.
  resolved: no document has failed to read for 15 minutes.
MailFailing:
  summary: Talon cannot send mail through the office's mail server.
  impact: Those who use e-mail get no notices or sign-in links. Telegram and passes still work.
  action: Run `talon status` to see why.
  resolved: the mail server takes Talon's mail again.
SubscriptionStuck:
  summary: A subscription has been failing for over an hour, or is disabled.
  impact: Another program is not getting Talon's events. Clients are not affected.
  action: Run `talon subscription list` to see which one.
  resolved: no subscription is disabled or has been failing for long.
ScannerDown:
  summary: The virus scanner does not answer.
  impact: Clients can still send files, but staff cannot download the new ones.
  action: Check that clamd runs at the address in the setting `clamd`.
  resolved: the virus scanner answers again, or is no longer set.
NoticesStuck:
  summary: The bot's notices have been waiting for over 20 minutes.
  impact: They are not told of new documents, but can find them with /documents.
  action: Run `docker logs --tail 50 talon-bot`.
  resolved: notices go out on time again.
ReissueAbuse:
  summary: Over 100 requests for a new link ran into the limit within an hour.
  impact: Nothing, except for the accounts at the limit, which get no new link for now.
  action: Find the accounts with `talon journal --type refused`.
  resolved: requests for new links have calmed down.
TokenGuessing:
  summary: Somebody has been trying links that do not exist, for over 10 minutes.
  impact: Nothing. A link cannot be guessed, and the flood limit holds.
  action: If the server is slow, block the address at the hosting provider. Otherwise nothing.
  resolved: the guessing has stopped.
PostgresDown:
  summary: The database is down.
  impact: Links do not open, and the bot does not answer. Their messages wait at Telegram.
  action: If the database is on this server, run `docker logs --tail 50 talon-postgres` and `df -h`. If it is outside, check its own server.
  resolved: the database is running again.
RedisDown:
  summary: Redis is down.
  impact: Videos and tracks are not fetched. Documents and links are not affected.
  action: If Redis is on this server, run `docker logs --tail 50 talon-redis`. If it is outside, check its own server and `docker logs --tail 50 talon-redis-relay`.
  resolved: Redis is running again.
RedisNearlyFull:
  summary: Redis has used over 90% of its memory.
  impact: Once it is full, videos and tracks stop. Documents and links are not affected.
  action: If Redis is on this server, run `docker exec talon-redis redis-cli --bigkeys`. If it is outside, run `redis-cli --bigkeys` against its own server.
  resolved: Redis has room again.
RedisMayEvict:
  summary: Redis is set to drop keys when it is full.
  impact: Requests for videos and tracks could get lost. Documents and links are not affected.
  action: If Redis is on this server, run `docker restart talon-redis`, which brings back Talon's setting. If it is outside, set `maxmemory-policy noeviction` there.
  resolved: Redis is set to noeviction again.
DiskFilling:
  summary: Less than 15% of the disk is free.
  impact: Nothing yet. On a full disk everything stops.
  action: Run `docker system df` to see what takes the room.
  resolved: the disk has enough room again.
DiskFull:
  summary: The disk is all but full, with under 512 MiB free.
  impact: Staff cannot send them new documents, and links are about to stop working.
  action: Run `docker image prune` and `journalctl --vacuum-size=100M` to win some room.
  resolved: over 1 GiB of the disk is free again.
CertificateExpiring:
  summary: The HTTPS certificate expires in less than 10 days.
  impact: Nothing yet. Once it expires, links and the bot stop working.
  action: Run `docker logs --tail 50 talon-keeper`. If the certificate is your own, replace it.
  resolved: the certificate has been renewed.
NoValidCertificate:
  summary: The HTTPS certificate has expired, or was never issued.
  impact: Links do not open, and the bot does not answer.
  action: Run `docker logs --tail 50 talon-keeper`, and check the domain's DNS and port 80.
  resolved: a valid certificate is in place.
BackupFailed:
  summary: '{{ if eq $labels.kind "backup" }}The backup{{ else }}The check and clean-up of the backups{{ end }} failed, and has not succeeded since.'
  impact: Nothing yet. If the server were lost, their latest documents could be lost with it.
  action: Run `talon backup list` to see why.
  resolved: '{{ if eq $labels.kind "backup" }}a backup{{ else }}the check of the backups{{ end }} has succeeded.'
BackupOld:
  summary: There has been no backup for over 32 hours.
  impact: Nothing yet. If the server were lost, their latest documents would be lost with it.
  action: Run `talon backup`.
  resolved: there is a fresh backup.
StillPaused:
  summary: Talon has been paused for over two hours after a restore.
  impact: They get no new links and no notices.
  action: Run `talon resume`, which lists what to redo before it lifts the pause.
  resolved: the pause is lifted, and links and notices go out again.
RebootDue:
  summary: A system update has been waiting over three days for a reboot.
  impact: Nothing yet, but the server still runs the old code, with its known flaws.
  action: At a quiet time, run `reboot`. Talon starts by itself; check it with `talon status`.
  resolved: no update is waiting for a reboot.
UpdatesStalled:
  summary: The system's security updates have not run for over a week.
  impact: Nothing yet, but known flaws on the server stay open.
  action: Run `apt-get update && unattended-upgrade -v`, and read the errors.
  resolved: security updates run again.
DrillFailed:
  summary: The monthly trial restore of the newest backup failed.
  impact: Nothing yet. If the server were lost, the backup might not bring all their documents back.
  action: Run `talon backup list` to see why.
  resolved: a trial restore has succeeded.
DrillOverdue:
  summary: No backup has passed a trial restore for over 35 days.
  impact: Nothing yet. It is not known whether the backups can be restored.
  action: Run `talon backup`. The trial restore follows by itself.
  resolved: a trial restore has succeeded.
JournalAltered:
  summary: The journal does not match its seal. An event was changed, removed or put in.
  impact: Downloads go on. No proof can be made for the altered events.
  action: Run `talon journal check`, and find out who has edited the database.
  resolved: the journal matches its seal.
JournalUnsealed:
  summary: New events of the journal have waited 20 minutes to be sealed.
  impact: Downloads go on. No proof can be made for the latest deliveries.
  action: Run `docker logs --tail 50 talon-keeper`.
  resolved: the journal is being sealed.
JournalUnwitnessed:
  summary: For two days the journal has not been witnessed, or not checked in full.
  impact: Nothing. New proofs may lack a time stamp.
  action: Run `talon journal witness` and `talon journal check`.
  resolved: the journal has been witnessed and checked.
DocumentNotMended:
  summary: A stored document is damaged, and could not be mended from the backups.
  impact: That document cannot be downloaded. Nobody gets wrong bytes.
  action: Read `docker logs --since 25h talon-keeper`. If the document is marked lost, recall it and send it again. Otherwise fix the error that is shown.
  resolved: every damaged document has been mended or recalled.
AlertDeliveryFailing:
  summary: Alerts could not be delivered to this chat for a while, so you may have missed some.
  impact: Unknown. A failure could have come and gone unreported.
  action: Run `talon status`.
  resolved: alerts are delivered again.
HeartbeatFailing:
  summary: The outside monitor does not take Talon's heartbeat.
  impact: Nothing, but if the whole server dies, you may not be told.
  action: Run `docker logs --tail 20 talon-alertmanager`, and check the setting heartbeatUrl.
  resolved: the outside monitor takes the heartbeat again.
EgressDown:
  summary: The egress guard, the workers' only way out, is down.
  impact: Videos and tracks fail. Documents and links are not affected.
  action: Run `docker logs --tail 50 talon-egress`.
  resolved: the egress guard is running again.
WorkersMissing:
  summary: The media worker {{ $labels.instance }} is down.
  impact: Videos and tracks wait longer, or stop if no worker is left. Documents and links are not affected.
  action: Run `docker logs --tail 50 talon-{{ $labels.instance }}`.
  resolved: the media worker {{ $labels.instance }} is running again.
PlatformBlocking:
  summary: The site {{ $labels.platform }} turns this server away, or wants it to sign in.
  impact: Their links to it get an apology. Documents and links are not affected.
  action: Set `ytDlpCookies` (Vimeo always needs them) or `egressProxy`, and run `pulumi up`.
  resolved: a fetch from {{ $labels.platform }} has succeeded, or none was turned away for a day.
PlatformFailing:
  summary: Every fetch from {{ $labels.platform }} fails.
  impact: Their links to it get an apology. Documents and links are not affected.
  action: Set `ytDlpVersion` to the latest release of yt-dlp, and run `pulumi up`.
  resolved: a fetch from {{ $labels.platform }} has succeeded, or none has failed for a day.
QueueStalled:
  summary: The {{ $labels.queue }} queue has not moved for 25 minutes.
  impact: What they asked the bot to fetch does not arrive. Documents and links are not affected.
  action: Run `docker restart talon-worker talon-worker-2 talon-worker-3`.
  resolved: nothing in the {{ $labels.queue }} queue has waited for over 20 minutes.
QueueDeep:
  summary: The {{ $labels.queue }} queue is nearly full.
  impact: What they ask the bot to fetch is late, and may be refused. Documents and links are not affected.
  action: Run `docker stats --no-stream` to see whether the workers are busy.
  resolved: the {{ $labels.queue }} queue is under half full.
