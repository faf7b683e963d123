import type { Deployment } from '../../infra/stack/deployment.ts';
import { loadRules } from '../../infra/stack/monitoring/rules.ts';
import { POLICY_SCHEMAS } from '../../infra/stack/policies.ts';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { TEST_OFFICE } from '../support/stack.ts';

export function sampleDeployment(
  changes: Partial<Deployment> = {},
  overrides: Record<string, object> = {},
): Deployment {
  const policies = loadPolicies(POLICY_SCHEMAS);
  for (const [name, keys] of Object.entries(overrides)) Object.assign(policies[name], keys);
  return {
    publicUrl: 'https://docs.example.com',
    botUsername: 'example_docs_bot',
    telegramApiRoot: 'https://telegram.example.com',
    office: TEST_OFFICE,
    issuers: 1,
    paced: true,
    policies,
    rules: loadRules(),
    alertChatId: -1001234567890,
    ...changes,
  };
}
