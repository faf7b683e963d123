import { sql, type FragmentSqlToken } from 'slonik';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { hasRefusedInvitation } from '../invitations/refused-invitation.ts';
import { MAY_HAVE_LEFT } from '../links/may-have-left.ts';
import { IS_UNDELIVERED } from '../links/storage/undelivered.ts';

/**
 * A lateral subquery beside `board b` and `documents d`, with the columns `handover` and `last_failure`.
 * Nothing is counted or filtered by them, so they are worked out for one page at a time.
 */
export const course = (reader: Principal): FragmentSqlToken => sql.fragment`(
  select
    case
      when bool_or(type = 'confirmed') then 'confirmed'
      when bool_or(shows_sent(type, reason)) then 'sent'
      when bool_or(${MAY_HAVE_LEFT}) then 'uncertain'
      when bool_or(type = 'claimed') then 'begun'
      else 'none'
    end as handover,
    case
      when not array_agg(account_id) filter (where type = 'recall-untold')
        <@ coalesce(array_agg(account_id) filter (where type = 'recall-told'), '{}')
        then 'recall-untold'
      when b.stage >= 'spent' then null
      when b.obstacle = 'no-account' and ${hasRefusedInvitation(reader, 'b.client_id')}
        then 'invitation-refused'
      when max(id) filter (where counts and type = 'refused' and reason = 'paused')
        > coalesce(max(id) filter (where counts and type in ('issued', 'reissued', 'claimed')), 0)
        then 'paused'
      when b.stage = 'issued' and (
        select ${IS_UNDELIVERED} from links
        where links.id = max(own.link_id) filter (where own.counts and own.type in ('issued', 'reissued'))
      ) then 'link-undelivered'
      when bool_or(counts and type = 'interrupted') then 'download-broke'
      when b.stage < 'notified' and bool_or(counts and type in ('notice-refused', 'reminder-refused'))
        then 'notice-refused'
    end as last_failure
  from (
    select id, type, reason, details, link_id, account_id, is_chosen(account_id, d.chosen_ids) as counts
    from events where document_id = b.document_id and ${reaches(reader, 'b.client_id')}
  ) own
)`;
