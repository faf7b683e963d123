# The same messages as in en.yaml, for an office whose language is Russian.
WebhookHijacked:
  summary: >-
    {{ if eq $labels.difference "outdated" }}Вебхук бота остался от прежних настроек. Он ведёт на {{ $labels.host }}.
    {{- else }}Вебхук бота подменён. Он ведёт на {{ $labels.host }} (отличие: {{ $labels.difference }}).{{ end }}
  impact: >-
    {{ if eq $labels.difference "outdated" }}Их сообщения могут не доходить до бота.
    {{- else }}Их сообщения и коды приглашений могут уходить постороннему, и он может отвечать от имени бота.{{ end }}
  action: >-
    {{ if eq $labels.difference "outdated" }}Выполните `talon webhook set`.
    {{- else }}Отзовите токен бота в @BotFather, затем выполните на сервере `talon rotate bot-token`.{{ end }}
  resolved: вебхук снова ведёт в Talon.
WebhookRemoved:
  summary: Вебхук бота удалён.
  impact: Бот не отвечает. Уже выданные ссылки работают.
  action: Если никто из ваших не использовал токен бота в другом месте, считайте его украденным. Иначе выполните `talon webhook set`.
  resolved: вебхук снова установлен.
BotTokenRefused:
  summary: Telegram не принимает токен бота.
  impact: Бот не отвечает и не сообщает о документах. Уже выданные ссылки работают.
  action: Возьмите действующий токен в @BotFather и выполните `talon rotate bot-token`.
  resolved: Telegram принимает токен бота, вебхук установлен.
TelegramUnreachable:
  summary: Сервер не может связаться с Telegram. Из-за этого могло задержаться и это сообщение.
  impact: Бот отвечает с задержкой или молчит. Уже выданные ссылки работают.
  action: Выполните `talon status`, проверьте сеть и DNS на сервере.
  resolved: связь с Telegram восстановлена.
WebhookNeverSet:
  summary: Боту так и не удалось установить вебхук.
  impact: Бот не отвечает.
  action: Выполните `talon webhook show` и посмотрите, что ему мешает.
  resolved: вебхук установлен.
WebhookBackedUp:
  summary: В Telegram копятся недоставленные боту сообщения.
  impact: Бот отвечает с опозданием или молчит.
  action: Выполните `talon status`, затем `docker logs --tail 50 talon-bot`.
  resolved: Telegram снова доставляет сообщения боту.
WatchdogSilent:
  summary: Служба watchdog перестала проверять вебхук.
  impact: Пока ничего, но подмену вебхука сейчас никто не заметит.
  action: Выполните `docker logs --tail 50 talon-watchdog`.
  resolved: служба watchdog снова проверяет вебхук.
ServiceDown:
  summary: Служба {{ $labels.instance }} не работает.
  impact: >-
    {{ if eq $labels.job "issuer" }}Ссылки не открываются, если не работает другой issuer.
    {{- else if eq $labels.job "bot" }}Бот молчит. Уже выданные ссылки работают.
    {{- else if eq $labels.job "office" }}Скачивание работает, но сотрудники не могут ничего отправить.
    {{- else if eq $labels.job "inbox" }}Веб-кабинет не открывается: по почте и по пропуску ссылку не получить. Бот работает.
    {{- else if eq $labels.job "keeper" }}Пока ничего, но остановлены резервное копирование, продление сертификата и контроль базы.
    {{- else }}Документы и ссылки не затронуты.{{ end }}
  action: Выполните `docker logs --tail 50 talon-{{ $labels.instance }}`.
  resolved: служба {{ $labels.instance }} снова работает.
ServiceRestarting:
  summary: Служба {{ $labels.instance }} постоянно перезапускается.
  impact: Загрузки могут обрываться, а ответы запаздывать. Данные не теряются.
  action: Выполните `docker logs --tail 100 talon-{{ $labels.instance }}`.
  resolved: служба {{ $labels.instance }} уже полчаса не перезапускалась.
NginxDown:
  summary: nginx не работает.
  impact: Ссылки не открываются, бот не отвечает.
  action: Выполните `docker logs --tail 50 talon-nginx`.
  resolved: nginx снова работает.
CanaryFailing:
  summary: Пробное скачивание на самом сервере раз за разом не проходит.
  impact: Скорее всего, их ссылки тоже не работают.
  action: Выполните `docker logs --tail 50 talon-watchdog` и посмотрите, на каком шаге сбой.
  resolved: пробное скачивание снова проходит.
DownloadsNeverFinish:
  summary: Клиенты нажимают «Скачать», но за час не завершилась ни одна загрузка.
  impact: Они не получают свои документы.
  action: Откройте ссылку на телефоне через мобильный интернет и посмотрите `talon journal --type interrupted`.
  resolved: загрузки снова завершаются.
BreaksNotResumed:
  summary: За последний час больше половины загрузок оборвалось без докачки.
  impact: Многим приходится начинать заново, у кого-то закончатся попытки.
  action: Поищите общую причину или сеть в `talon journal --type interrupted`.
  resolved: обрывов снова немного.
DocumentDamaged:
  summary: Документ в хранилище повреждён или не читается.
  impact: Этот документ не скачивается. Искажённых данных никто не получит, ссылка не тратится.
  action: Посмотрите `docker logs --since 1h talon-issuer`. Если сбоит диск или бакет, устраните сбой. Пока ничего не отзывайте, Talon сам восстановит повреждённый файл из резервной копии или сообщит, что не смог.
  resolved: уже 15 минут нет ошибок чтения.
MailFailing:
  summary: Talon не может отправить письма через почтовый сервер офиса.
  impact: Кто пользуется почтой, не получает уведомлений и ссылок для входа. Telegram и пропуска работают.
  action: Причину покажет `talon status`.
  resolved: почтовый сервер снова принимает письма Talon.
SubscriptionStuck:
  summary: Подписка не работает больше часа или отключена.
  impact: Другая программа не получает события Talon. Клиентов это не затрагивает.
  action: Какая именно, покажет `talon subscription list`.
  resolved: отключённых и долго не работающих подписок больше нет.
ScannerDown:
  summary: Антивирус не отвечает.
  impact: Клиенты могут отправлять файлы, но сотрудники не могут скачать новые.
  action: Проверьте, что clamd работает по адресу из настройки `clamd`.
  resolved: антивирус снова отвечает или отключён.
NoticesStuck:
  summary: Уведомления бота ждут отправки больше 20 минут.
  impact: Им не сообщают о новых документах, но найти их можно командой /documents.
  action: Выполните `docker logs --tail 50 talon-bot`.
  resolved: уведомления снова уходят вовремя.
ReissueAbuse:
  summary: За час больше 100 запросов новой ссылки упёрлись в лимит.
  impact: Ничего, только исчерпавшие лимит аккаунты пока не получат новую ссылку.
  action: Найдите эти аккаунты в `talon journal --type refused`.
  resolved: поток запросов новых ссылок спал.
TokenGuessing:
  summary: Кто-то больше 10 минут перебирает несуществующие ссылки.
  impact: Ничего. Угадать ссылку невозможно, а частота запросов ограничена.
  action: Если сервер тормозит, заблокируйте адрес у хостинг-провайдера. Иначе ничего делать не нужно.
  resolved: перебор прекратился.
PostgresDown:
  summary: База данных не работает.
  impact: Ссылки не открываются, бот не отвечает. Их сообщения ждут в Telegram.
  action: Если база на этом сервере, выполните `docker logs --tail 50 talon-postgres` и `df -h`. Если она внешняя, проверьте её сервер.
  resolved: база данных снова работает.
RedisDown:
  summary: Redis не работает.
  impact: Видео и музыка не загружаются. Документы и ссылки не затронуты.
  action: Если Redis на этом сервере, выполните `docker logs --tail 50 talon-redis`. Если он внешний, проверьте его сервер и `docker logs --tail 50 talon-redis-relay`.
  resolved: Redis снова работает.
RedisNearlyFull:
  summary: Redis занял больше 90% своей памяти.
  impact: Когда память кончится, перестанут загружаться видео и музыка. Документы и ссылки не затронуты.
  action: Если Redis на этом сервере, выполните `docker exec talon-redis redis-cli --bigkeys`. Если он внешний, выполните `redis-cli --bigkeys` на его сервере.
  resolved: в Redis снова есть место.
RedisMayEvict:
  summary: Redis настроен удалять ключи при нехватке памяти.
  impact: Запросы на видео и музыку могут теряться. Документы и ссылки не затронуты.
  action: Если Redis на этом сервере, выполните `docker restart talon-redis`, это вернёт настройку Talon. Если он внешний, задайте там `maxmemory-policy noeviction`.
  resolved: Redis снова в режиме noeviction.
DiskFilling:
  summary: На диске свободно меньше 15%.
  impact: Пока ничего. Когда место кончится, остановится всё.
  action: Выполните `docker system df` и посмотрите, что занимает место.
  resolved: на диске снова достаточно места.
DiskFull:
  summary: Диск почти заполнен, свободно меньше 512 МиБ.
  impact: Сотрудники не могут отправлять им документы, а скоро перестанут работать и ссылки.
  action: Освободите место командами `docker image prune` и `journalctl --vacuum-size=100M`.
  resolved: на диске снова свободно больше 1 ГиБ.
CertificateExpiring:
  summary: Сертификат HTTPS истекает меньше чем через 10 дней.
  impact: Пока ничего. Когда он истечёт, перестанут работать ссылки и бот.
  action: Выполните `docker logs --tail 50 talon-keeper`. Если сертификат ваш собственный, замените его.
  resolved: сертификат обновлён.
NoValidCertificate:
  summary: Сертификат HTTPS истёк или так и не был выпущен.
  impact: Ссылки не открываются, бот не отвечает.
  action: Выполните `docker logs --tail 50 talon-keeper`, проверьте DNS домена и порт 80.
  resolved: установлен действующий сертификат.
BackupFailed:
  summary: '{{ if eq $labels.kind "backup" }}Не удаётся сделать резервную копию{{ else }}Не удаётся проверить резервные копии и удалить старые{{ end }}.'
  impact: Пока ничего. При потере сервера могут пропасть их последние документы.
  action: Посмотрите причину в `talon backup list`.
  resolved: '{{ if eq $labels.kind "backup" }}резервная копия сделана{{ else }}резервные копии проверены{{ end }}.'
BackupOld:
  summary: Резервная копия не делалась больше 32 часов.
  impact: Пока ничего. При потере сервера пропадут их последние документы.
  action: Выполните `talon backup`.
  resolved: есть свежая резервная копия.
StillPaused:
  summary: Пауза после восстановления длится больше двух часов.
  impact: Они не получают ни новых ссылок, ни уведомлений.
  action: Выполните `talon resume`. Команда покажет, что нужно повторить, а затем снимет паузу.
  resolved: пауза снята, ссылки и уведомления снова отправляются.
RebootDue:
  summary: Обновление системы больше трёх дней ждёт перезагрузки.
  impact: Пока ничего, но на сервере работает старый код с известными уязвимостями.
  action: В спокойное время выполните `reboot`. Talon запустится сам, проверьте его командой `talon status`.
  resolved: перезагрузка больше не требуется.
UpdatesStalled:
  summary: Обновления безопасности не запускались больше недели.
  impact: Пока ничего, но известные уязвимости на сервере остаются открытыми.
  action: Выполните `apt-get update && unattended-upgrade -v` и прочитайте ошибки.
  resolved: обновления безопасности снова работают.
DrillFailed:
  summary: Ежемесячное пробное восстановление из последней резервной копии не удалось.
  impact: Пока ничего. При потере сервера часть их документов может не восстановиться.
  action: Посмотрите причину в `talon backup list`.
  resolved: пробное восстановление прошло успешно.
DrillOverdue:
  summary: Успешного пробного восстановления из резервной копии не было больше 35 дней.
  impact: Пока ничего. Неизвестно, можно ли восстановить данные из резервных копий.
  action: Выполните `talon backup`. Пробное восстановление начнётся само.
  resolved: пробное восстановление прошло успешно.
JournalAltered:
  summary: Журнал не совпадает со своей подписью. Событие изменили, удалили или вставили.
  impact: Загрузки работают. Для изменённых событий нельзя составить доказательство.
  action: Выполните `talon journal check` и выясните, кто правил базу данных.
  resolved: журнал совпадает со своей подписью.
JournalUnsealed:
  summary: Новые события журнала ждут подписи уже 20 минут.
  impact: Загрузки работают. Для последних доставок нельзя составить доказательство.
  action: Выполните `docker logs --tail 50 talon-keeper`.
  resolved: журнал снова подписывается.
JournalUnwitnessed:
  summary: Уже двое суток контрольная точка журнала не уходила свидетелю или журнал не проверялся целиком.
  impact: Ничего. В новых доказательствах может не быть метки времени.
  action: Выполните `talon journal witness` и `talon journal check`.
  resolved: журнал засвидетельствован и проверен.
DocumentNotMended:
  summary: Документ в хранилище повреждён, и восстановить его из резервных копий не удалось.
  impact: Этот документ не скачивается. Искажённых данных никто не получит.
  action: Посмотрите `docker logs --since 25h talon-keeper`. Если документ помечен как lost, отзовите его и отправьте заново. Иначе устраните указанную там ошибку.
  resolved: все повреждённые документы восстановлены или отозваны.
AlertDeliveryFailing:
  summary: Какое-то время оповещения не доходили до этого чата, часть могла пропасть.
  impact: Неизвестно. Сбой мог начаться и закончиться незамеченным.
  action: Выполните `talon status`.
  resolved: оповещения снова доходят.
HeartbeatFailing:
  summary: Внешний мониторинг не принимает контрольный сигнал Talon.
  impact: Ничего, но если откажет весь сервер, вы можете об этом не узнать.
  action: Выполните `docker logs --tail 20 talon-alertmanager` и проверьте настройку heartbeatUrl.
  resolved: внешний мониторинг снова принимает сигнал.
EgressDown:
  summary: Не работает шлюз egress, единственный выход загрузчиков в интернет.
  impact: Видео и музыка не загружаются. Документы и ссылки не затронуты.
  action: Выполните `docker logs --tail 50 talon-egress`.
  resolved: шлюз egress снова работает.
WorkersMissing:
  summary: Загрузчик {{ $labels.instance }} не работает.
  impact: Видео и музыка приходят позже, а если загрузчиков не осталось, не приходят совсем. Документы и ссылки не затронуты.
  action: Выполните `docker logs --tail 50 talon-{{ $labels.instance }}`.
  resolved: загрузчик {{ $labels.instance }} снова работает.
PlatformBlocking:
  summary: Площадка {{ $labels.platform }} блокирует этот сервер или требует входа.
  impact: На ссылки с этой площадки бот отвечает отказом. Документы и ссылки на них не затронуты.
  action: Задайте `ytDlpCookies` (для Vimeo они нужны всегда) или `egressProxy` и выполните `pulumi up`.
  resolved: загрузка с {{ $labels.platform }} удалась или отказов не было целые сутки.
PlatformFailing:
  summary: Все загрузки с {{ $labels.platform }} заканчиваются ошибкой.
  impact: На ссылки с этой площадки бот отвечает отказом. Документы и ссылки на них не затронуты.
  action: Укажите в `ytDlpVersion` последнюю версию yt-dlp и выполните `pulumi up`.
  resolved: загрузка с {{ $labels.platform }} удалась или ошибок не было целые сутки.
QueueStalled:
  summary: Очередь {{ $labels.queue }} стоит уже 25 минут.
  impact: Запрошенные видео или музыка не приходят. Документы и ссылки не затронуты.
  action: Выполните `docker restart talon-worker talon-worker-2 talon-worker-3`.
  resolved: в очереди {{ $labels.queue }} никто не ждёт дольше 20 минут.
QueueDeep:
  summary: Очередь {{ $labels.queue }} почти заполнена.
  impact: Видео или музыка приходят с опозданием, новые запросы могут отклоняться. Документы и ссылки не затронуты.
  action: Выполните `docker stats --no-stream` и посмотрите, заняты ли загрузчики.
  resolved: очередь {{ $labels.queue }} заполнена меньше чем наполовину.
