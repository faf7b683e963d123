import { backupsPolicy } from '../../services/domain/backups/policy.ts';
import { batchesPolicy } from '../../services/domain/batches/policy.ts';
import { documentsPolicy } from '../../services/domain/documents/policy.ts';
import { incomingPolicy } from '../../services/domain/incoming/policy.ts';
import { invitationsPolicy } from '../../services/domain/invitations/policy.ts';
import { linksPolicy } from '../../services/domain/links/policy.ts';
import { mediaPolicy } from '../../services/domain/media/policy.ts';
import { noticesPolicy } from '../../services/domain/notices/policy.ts';
import { remindersPolicy } from '../../services/domain/reminders/policy.ts';
import { inboxPolicy } from '../../services/domain/web-inbox/policy.ts';
import type { WrittenPolicies } from '../../services/platform/config/policy.ts';

/** The schema of each `policies/<name>.yaml`, for `loadPolicies`. */
export const POLICY_SCHEMAS = {
  backups: backupsPolicy,
  batches: batchesPolicy,
  documents: documentsPolicy,
  inbox: inboxPolicy,
  incoming: incomingPolicy,
  invitations: invitationsPolicy,
  links: linksPolicy,
  media: mediaPolicy,
  notices: noticesPolicy,
  reminders: remindersPolicy,
};

export type Policies = WrittenPolicies<typeof POLICY_SCHEMAS>;
