import type { Language, Translated } from '../../../services/platform/text/language.ts';
import { WAS_SEEN_TO_END } from './seen-recovery.ts';

type Word =
  | 'resolved'
  | 'unseen'
  | 'unseenAction'
  | 'which'
  | 'impact'
  | 'action'
  | 'runbook'
  | 'test'
  | 'checkpoint';

const WORDS: Translated<Record<Word, string>> = {
  en: {
    resolved: 'Resolved',
    unseen: 'Monitoring has lost sight of this problem, which may still be there',
    unseenAction:
      'Run `talon status`. If Prometheus is down, no new alert can reach you until it is started again.',
    which: 'Affected',
    impact: 'For clients',
    action: 'First',
    runbook: 'Runbook',
    test: 'This is a test. Alerts reach this chat, and there is nothing to do.',
    checkpoint:
      'The journal’s checkpoint. There is nothing to do but keep this message: with it, a rewritten journal can be told from the true one.',
  },
  ru: {
    resolved: 'Устранено',
    unseen: 'Мониторинг потерял эту проблему из виду. Возможно, она не устранена',
    unseenAction:
      'Выполните `talon status`. Если Prometheus не работает, новых оповещений не будет, пока вы его не запустите.',
    which: 'Затронуты',
    impact: 'Для клиентов',
    action: 'Первым делом',
    runbook: 'Инструкция',
    test: 'Это проверка. Оповещения доходят до этого чата, делать ничего не нужно.',
    checkpoint:
      'Контрольная точка журнала. Делать ничего не нужно, только не удаляйте это сообщение: по нему переписанный журнал можно отличить от настоящего.',
  },
};

/** Five texts and ten names stay within Telegram's 4096 even if each character counts twice. */
const text = (value: string): string => `{{ printf "%.300s" ${value} }}`;
const MAX_NAMES = 10;

/**
 * A Go template for one group of alerts, in plain text. The alerts of a group share a rule, so the
 * first speaks for all. It ends with the appliance's host, for those who are on call for several.
 */
export function messageTemplate(language: Language, host: string): string {
  const words = WORDS[language];
  const name = '.Labels.alertname';
  const summary = text(`(or .Annotations.summary ${name})`);
  const instances =
    `{{ if gt (len $firing) 1 }}\n${words.which}: {{ range $i, $alert := $firing }}` +
    `{{ if lt $i ${MAX_NAMES} }}{{ if $i }}, {{ end }}{{ printf "%.20s" $alert.Labels.instance }}` +
    `{{ else if eq $i ${MAX_NAMES} }}… ({{ len $firing }}){{ end }}{{ end }}{{ end }}`;
  const line = (word: string, key: string): string =>
    `{{ with .Annotations.${key} }}\n${word}: ${text('.')}{{ end }}`;
  return [
    '{{ $firing := .Alerts.Firing }}',
    `{{ if eq .CommonLabels.alertname "TestAlert" }}🔔 ${words.test}`,
    `{{ else if eq .CommonLabels.alertname "Checkpoint" }}🔏 ${words.checkpoint}\n\n`,
    text('.CommonAnnotations.text'),
    `\nkey ${text('.CommonAnnotations.key')}\nsignature ${text('.CommonAnnotations.signature')}`,
    '{{ else if $firing }}{{ with index $firing 0 }}',
    `{{ if eq .Labels.severity "critical" }}🔴{{ else }}🟡{{ end }} `,
    `${summary}${instances}\n`,
    line(words.impact, 'impact'),
    line(words.action, 'action'),
    line(words.runbook, 'runbook'),
    '{{ end }}{{ else }}{{ $seen := true }}',
    `{{ range .Alerts }}{{ $seen = and $seen ${WAS_SEEN_TO_END} }}{{ end }}`,
    '{{ with index .Alerts 0 }}{{ if $seen }}',
    `✅ ${words.resolved}: ${text(`(or .Annotations.resolved ${name})`)}`,
    `{{ else }}❔ ${words.unseen}:\n${summary}\n\n${words.action}: ${words.unseenAction}`,
    line(words.runbook, 'runbook'),
    '{{ end }}{{ end }}{{ end }}',
    `\n\n{{ printf "%.60s" .CommonLabels.alertname }} · ${host}`,
  ].join('');
}
