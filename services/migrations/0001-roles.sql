-- One role for each service. Each table's migration grants what each of them needs, and no more.
do $$
declare
  service text;
begin
  foreach service in array array['talon_issuer', 'talon_bot', 'talon_office'] loop
    -- Roles belong to the server, so another database on it may have made them.
    if not exists (select from pg_roles where rolname = service) then
      execute format('create role %I', service);
    end if;
    execute format('grant connect on database %I to %I', current_database(), service);
  end loop;
  execute format('revoke all on database %I from public', current_database());
end
$$;

alter default privileges revoke execute on functions from public;
