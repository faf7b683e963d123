import type { Operation } from '../operation.ts';
import { accountOperations } from './accounts.ts';
import { backupOperations } from './backups.ts';
import { batchPlanOperations } from './batch-plans.ts';
import { batchOperations } from './batches.ts';
import { boardOperations } from './board.ts';
import { clientDataOperations } from './client-data.ts';
import { clientImportOperations } from './client-import.ts';
import { clientOperations } from './clients.ts';
import { deliveryRecordOperations } from './delivery-record.ts';
import { documentOperations } from './documents.ts';
import { followUpOperations } from './follow-up.ts';
import { incomingOperations } from './incoming.ts';
import { invitationOperations } from './invitations.ts';
import { journalOperations } from './journal.ts';
import { keyOperations } from './keys.ts';
import { leavingOperations } from './leaving.ts';
import { matchingRuleOperations } from './matching-rules.ts';
import { passkeyOperations } from './passkeys.ts';
import { proofOperations } from './proofs.ts';
import { requestTemplateOperations } from './request-templates.ts';
import { requestOperations } from './requests.ts';
import { sendingOperations } from './sendings.ts';
import { passOperations } from './passes.ts';
import { staffOperations } from './staff.ts';
import { statusOperations } from './status.ts';
import { subscriptionOperations } from './subscriptions.ts';
import { webhookOperations } from './webhook.ts';

const KNOWN = [
  ...clientOperations,
  ...clientImportOperations,
  ...clientDataOperations,
  ...invitationOperations,
  ...passOperations,
  ...accountOperations,
  ...documentOperations,
  ...sendingOperations,
  ...incomingOperations,
  ...requestOperations,
  ...requestTemplateOperations,
  ...batchPlanOperations,
  ...batchOperations,
  ...matchingRuleOperations,
  ...boardOperations,
  ...followUpOperations,
  ...deliveryRecordOperations,
  ...journalOperations,
  ...subscriptionOperations,
  ...proofOperations,
  ...staffOperations,
  ...passkeyOperations,
  ...keyOperations,
  ...leavingOperations,
  ...backupOperations,
  ...webhookOperations,
  ...statusOperations,
];

export type KnownOperation = (typeof KNOWN)[number];
export const OPERATIONS: readonly Operation[] = KNOWN;
