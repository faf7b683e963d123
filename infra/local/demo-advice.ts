import { inEachLanguage, type Language } from '../../services/platform/text/language.ts';
import { shellWord } from '../../services/platform/text/shell-word.ts';
import type { Rules } from '../stack/monitoring/rules.ts';

const CONTAINER_LOG = /`docker logs [^`]*?talon-([^`]+)`/g;
const NEEDS_APPLIANCE = /`(docker|pulumi|journalctl|talon rotate) /;

const WORDING = {
  en: {
    webhook: 'In the demo, run `talon webhook set`. On a real server, follow the runbook.',
    other: (logs: string) =>
      `In the demo, read the logs in ${logs}. On a real server, follow the runbook.`,
  },
  ru: {
    webhook:
      'В демоверсии выполните `talon webhook set`. На настоящем сервере следуйте инструкции.',
    other: (logs: string) =>
      `В демоверсии посмотрите логи в ${logs}. На настоящем сервере следуйте инструкции.`,
  },
};

/** The alerts with advice that works in the demo, which has no containers and no Pulumi stack. */
export function withDemoAdvice(rules: Rules, logsDir: string): Rules {
  // Prometheus reads the advice as a template.
  const logs = shellWord(logsDir).replaceAll('{{', '{{ "{{" }}');
  function advice(alert: string, shipped: string, language: Language): string {
    const local = shipped.replace(
      CONTAINER_LOG,
      (_, component: string) => `\`tail -n 50 ${logs}/${component}.log\``,
    );
    if (!NEEDS_APPLIANCE.test(local)) return local;
    return alert === 'WebhookHijacked' ? WORDING[language].webhook : WORDING[language].other(logs);
  }
  const messages = inEachLanguage((language) =>
    Object.fromEntries(
      Object.entries(rules.messages[language]).map(([alert, message]) => [
        alert,
        { ...message, action: advice(alert, message.action, language) },
      ]),
    ),
  );
  return { ...rules, messages };
}
