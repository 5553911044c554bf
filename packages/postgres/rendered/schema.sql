DO $$ BEGIN
  IF current_setting('server_version_num')::int < 140000 THEN
    RAISE feature_not_supported USING MESSAGE =
      'Sluicegate needs Postgres 14 or later, and this server is ' || current_setting('server_version');
  END IF;
END $$;

-- IF NOT EXISTS and OR REPLACE fail when they race, so installers take turns.
SELECT pg_advisory_xact_lock(7305812264931);

CREATE TABLE IF NOT EXISTS "sluicegate" (
  id text COLLATE "C" PRIMARY KEY,
  format smallint NOT NULL,
  state bigint[] NOT NULL,
  expires_at bigint NOT NULL
) WITH (fillfactor = 70); -- room for a row's next version on its own page

CREATE TABLE IF NOT EXISTS "sluicegate_entries" (
  id text COLLATE "C",
  time bigint,
  start bigint NOT NULL,
  PRIMARY KEY (id, time)
);

CREATE TABLE IF NOT EXISTS "sluicegate_leases" (
  id text COLLATE "C",
  ordinal bigint,
  time bigint NOT NULL,
  lease bigint NOT NULL,
  weight bigint NOT NULL,
  PRIMARY KEY (id, ordinal)
);
DO $qq$BEGIN
  IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = to_regclass($q$"sluicegate_leases"$q$) AND NOT indisprimary) THEN
    CREATE INDEX ON "sluicegate_leases" (lease);
  END IF;
END$qq$;

-- Supabase grants new tables to the roles of its public API, whose callers could then reset their own counts.
DO $qq$DECLARE
  owned regclass; api_role name;
BEGIN
  FOR owned, api_role IN
    SELECT c.oid, r.rolname FROM pg_class c, pg_roles r
    WHERE c.oid IN (to_regclass($q$"sluicegate"$q$), to_regclass($q$"sluicegate_entries"$q$), to_regclass($q$"sluicegate_leases"$q$))
      AND pg_has_role(c.relowner, 'USAGE') AND r.rolname IN ('anon', 'authenticated') AND r.oid <> c.relowner
  LOOP
    EXECUTE format('REVOKE ALL ON %s FROM %I', owned, api_role);
  END LOOP;
END$qq$;

CREATE OR REPLACE FUNCTION "sluicegate_gcra_3f3b39f"(
  count_id text, repeats bigint, cost bigint,
  rule_limit bigint, rule_capacity bigint, rule_period bigint, rule_offset bigint, may_reserve_or_lock_out boolean,
  clock bigint, not_before bigint, deadline bigint, lock_timeout_ms text
) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off
AS $q$
DECLARE
  now_ms bigint; setting text; address tid; readable boolean; old_state bigint[]; readings bigint[];
  used bigint; amount bigint; new_state bigint[]; expiry bigint;
  stored_time bigint; stored_used bigint; stored_repaid bigint; stored_rate bigint; stored_debt_start bigint; stored_total bigint;
  time_ms bigint; debt bigint; debt_returned bigint;
BEGIN
  setting := set_config('lock_timeout', lock_timeout_ms, true);
  SELECT c.ctid, ((c.format = 1 AND cardinality(c.state) = 6)
    AND array_lower(c.state, 1) = 1 AND c.state[1] IS NOT NULL AND 0 <= ALL (c.state) AND 9007199254740992 > ALL (c.state)
    AND c.state[3] < rule_period AND c.state[2] < 2305843009213693952 / rule_period) IS TRUE,
    c.state,
    c.state[1], c.state[2], c.state[3], c.state[4], c.state[5], c.state[6]
    INTO address, readable, old_state, stored_time, stored_used, stored_repaid, stored_rate, stored_debt_start, stored_total
    FROM "sluicegate" c WHERE c.id = count_id FOR UPDATE;
  -- Read after the locks, or time would run backwards for a call that had to wait.
  now_ms := coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint);
  IF now_ms NOT BETWEEN not_before AND deadline OR readable IS NOT TRUE THEN
    IF now_ms NOT BETWEEN not_before AND deadline THEN RETURN now_ms; END IF;
    IF NOT readable THEN
      -- Only locks were taken, so the commit has nothing to wait for.
      setting := set_config('synchronous_commit', 'off', true);
      RETURN 'in order';
    END IF;
    stored_time := 0; stored_used := 0; stored_repaid := 0; stored_rate := 0; stored_debt_start := 0; stored_total := 0;
  END IF;
  time_ms := greatest(now_ms, stored_time);
  debt := greatest(0, stored_used * rule_period - stored_repaid
    - least(greatest(now_ms - stored_time, 0), 4611686018427387904 / greatest(rule_limit, stored_rate, 1)) * greatest(rule_limit, stored_rate));
  used := (debt + rule_period - 1) / rule_period;
  amount := cost * CASE WHEN cost > rule_capacity - used THEN 0 ELSE least(repeats, (rule_capacity - used) / nullif(cost, 0)) END;
  IF (may_reserve_or_lock_out) AND cost * repeats > rule_capacity - used THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
    RETURN 'in order';
  ELSIF amount = 0 THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
    RETURN concat_ws(',', now_ms, 0, '{}', coalesce(old_state, '{}'));
  END IF;
  new_state := ARRAY[time_ms,
    used + amount,
    (used * rule_period - debt),
    rule_limit,
    CASE WHEN debt > 0 THEN stored_debt_start ELSE time_ms END,
    CASE WHEN debt > 0 THEN ((stored_total + amount) & 4503599627370495) ELSE amount END];
  expiry := time_ms + least(4503599627370496,
    ((used + amount) * rule_period - (used * rule_period - debt) + rule_limit - 1) / greatest(rule_limit, 1))
    + CASE WHEN clock IS NULL THEN 0 ELSE floor(date_part('epoch', clock_timestamp()) * 1000)::bigint - clock + 3600000 END;
  IF readable THEN
    UPDATE "sluicegate" c SET state = new_state, expires_at = expiry WHERE c.ctid = address;
  ELSE
    INSERT INTO "sluicegate" VALUES (count_id, 1, new_state, expiry) ON CONFLICT (id) DO NOTHING;
    IF NOT FOUND THEN RETURN 'in order'; END IF;
  END IF;
  -- The writes may have waited for a lock on the table.
  IF coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint) > deadline THEN
    RAISE lock_not_available USING MESSAGE = 'the deadline passed while the batch was being written';
  END IF;
  RETURN concat_ws(',', now_ms, (address IS NULL)::int, '{}', coalesce(old_state, '{}'));
END
$q$;

CREATE OR REPLACE FUNCTION "sluicegate_log_3f3b39f"(
  count_id text, repeats bigint, cost bigint,
  rule_limit bigint, rule_capacity bigint, rule_period bigint, rule_offset bigint, may_reserve_or_lock_out boolean,
  clock bigint, not_before bigint, deadline bigint, lock_timeout_ms text
) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET enable_bitmapscan = off
AS $q$
DECLARE
  now_ms bigint; setting text; address tid; readable boolean; old_state bigint[]; readings bigint[];
  used bigint; amount bigint; new_state bigint[]; expiry bigint;
  stored_time bigint; stored_total bigint; stored_base bigint; stored_oldest bigint; stored_newest bigint;
  time_ms bigint; first_time bigint; entry_time bigint; entry_start bigint; excess bigint; blocker bigint; high bigint; weight bigint; returned bigint; until_time bigint; stored_raises bigint[]; raise_at int; raise_count int;
BEGIN
  setting := set_config('lock_timeout', lock_timeout_ms, true);
  SELECT c.ctid, ((c.format = 1 AND cardinality(c.state) = 5
    OR c.format = 2 AND c.state[5 + 1 : 5 + 4] = '{0,0,0,0}'::bigint[]
    AND cardinality(c.state) >= 5 + 4 AND (cardinality(c.state) - 5) % 2 = 0)
    AND array_lower(c.state, 1) = 1 AND c.state[1] IS NOT NULL AND 0 <= ALL (c.state) AND 9007199254740992 > ALL (c.state)
    AND greatest(c.state[1], c.state[4], c.state[5]) < 4504699138998272) IS TRUE,
    nullif(c.state[5 + 5 :], '{}'), c.state[:5],
    c.state[1], c.state[2], c.state[3], c.state[4], c.state[5]
    INTO address, readable, stored_raises, old_state, stored_time, stored_total, stored_base, stored_oldest, stored_newest
    FROM "sluicegate" c WHERE c.id = count_id FOR UPDATE;
  -- Read after the locks, or time would run backwards for a call that had to wait.
  now_ms := coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint);
  IF now_ms NOT BETWEEN not_before AND deadline OR readable IS NOT TRUE THEN
    IF now_ms NOT BETWEEN not_before AND deadline THEN RETURN now_ms; END IF;
    IF NOT readable THEN
      -- Only locks were taken, so the commit has nothing to wait for.
      setting := set_config('synchronous_commit', 'off', true);
      RETURN 'in order';
    END IF;
    stored_time := 0; stored_total := 0; stored_base := 0; stored_oldest := 0; stored_newest := 0;
  END IF;
  time_ms := greatest(now_ms, stored_time);
  IF stored_base = stored_total OR stored_newest + rule_period <= time_ms THEN
    first_time := time_ms;
    used := 0;
  ELSIF stored_oldest + rule_period > time_ms THEN
    first_time := stored_oldest;
    used := ((stored_total - stored_base) & 4503599627370495);
  ELSE
    SELECT e.time, e.start INTO entry_time, entry_start FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time >= time_ms - rule_period + 1
      AND NOT EXISTS (SELECT FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time >= 4504699138998272) ORDER BY e.time LIMIT 1;
    IF stored_raises IS NOT NULL THEN entry_start := ((entry_start + coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(entry_time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0)) & 4503599627370495); END IF;
    -- The newest entry is live, so finding none means that the entries are lost or damaged.
    first_time := coalesce(entry_time, 0);
    used := coalesce(nullif(((stored_total - entry_start) & 4503599627370495), 0), 4503599627370496);
  END IF;
  -- A binary search by time, for the entry whose expiry frees the excess. For an excess of 1 that is the first entry,
  -- unless the log has raises, which can leave empty entries.
  blocker := first_time;
  IF used + cost - rule_capacity > (stored_raises IS NULL)::int AND used BETWEEN 1 AND 4503599627370495 THEN
    excess := used + cost - rule_capacity;
    high := stored_newest;
    WHILE blocker < high LOOP
      SELECT e.time, e.start INTO entry_time, entry_start FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time >= (blocker + high + 1) / 2
        AND e.time < 4504699138998272 ORDER BY e.time LIMIT 1;
      IF stored_raises IS NOT NULL THEN entry_start := ((entry_start + coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(entry_time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0)) & 4503599627370495); END IF;
      IF ((entry_start - stored_total + used) & 4503599627370495) < excess THEN
        blocker := entry_time;
      ELSE
        high := (blocker + high + 1) / 2 - 1;
      END IF;
    END LOOP;
  END IF;
  readings := readings || ARRAY[used, time_ms, stored_newest, blocker];
  amount := cost * CASE WHEN cost > rule_capacity - used THEN 0 ELSE least(repeats, (rule_capacity - used) / nullif(cost, 0)) END;
  -- When only some calls fit, the rest would need a reading of their own.
  IF (may_reserve_or_lock_out OR amount > 0) AND cost * repeats > rule_capacity - used THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
    RETURN 'in order';
  ELSIF amount = 0 THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
    RETURN concat_ws(',', now_ms, 0, readings, coalesce(old_state, '{}'));
  END IF;
  new_state := ARRAY[time_ms,
    ((stored_total + amount) & 4503599627370495),
    ((stored_total - used) & 4503599627370495),
    first_time,
    time_ms];
  IF stored_raises IS NOT NULL THEN
    IF stored_raises[1] < first_time THEN
      raise_count := cardinality(stored_raises) / 2;
      raise_at := width_bucket(first_time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1;
      stored_raises := nullif(stored_raises[raise_at : raise_count] || stored_raises[raise_count + raise_at :], '{}');
    END IF;
    IF stored_raises IS NOT NULL THEN new_state := new_state || '{0,0,0,0}'::bigint[] || stored_raises; END IF;
  END IF;
  expiry := CASE WHEN ((stored_total - used) & 4503599627370495) = ((stored_total + amount) & 4503599627370495) THEN time_ms ELSE greatest(time_ms, time_ms + rule_period) END
    + CASE WHEN clock IS NULL THEN 0 ELSE floor(date_part('epoch', clock_timestamp()) * 1000)::bigint - clock + 3600000 END;
  IF readable THEN
    UPDATE "sluicegate" c SET format = CASE WHEN stored_raises IS NULL THEN 1 ELSE 2 END, state = new_state, expires_at = expiry WHERE c.ctid = address;
  ELSE
    INSERT INTO "sluicegate" VALUES (count_id, 1, new_state, expiry) ON CONFLICT (id) DO NOTHING;
    IF NOT FOUND THEN RETURN 'in order'; END IF;
  END IF;
  IF stored_base <> stored_total AND stored_oldest < first_time THEN
    -- The lower bound skips index entries that await vacuum. A log that starts afresh sheds damaged entries too.
    DELETE FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time BETWEEN stored_oldest AND CASE used WHEN 0 THEN 9223372036854775807 ELSE first_time - 1 END;
  END IF;
  IF used = 0 OR stored_newest <> time_ms THEN
    INSERT INTO "sluicegate_entries" VALUES (count_id, time_ms, stored_total)
      ON CONFLICT (id, time) DO UPDATE SET start = excluded.start;
  END IF;
  -- The writes may have waited for a lock on the table.
  IF coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint) > deadline THEN
    RAISE lock_not_available USING MESSAGE = 'the deadline passed while the batch was being written';
  END IF;
  RETURN concat_ws(',', now_ms, (address IS NULL)::int, readings, coalesce(old_state, '{}'));
END
$q$;

CREATE OR REPLACE FUNCTION "sluicegate_window_3f3b39f"(
  count_id text, repeats bigint, cost bigint,
  rule_limit bigint, rule_capacity bigint, rule_period bigint, rule_offset bigint, may_reserve_or_lock_out boolean,
  clock bigint, not_before bigint, deadline bigint, lock_timeout_ms text
) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off
AS $q$
DECLARE
  now_ms bigint; setting text; address tid; readable boolean; old_state bigint[]; readings bigint[];
  used bigint; amount bigint; new_state bigint[]; expiry bigint;
  stored_end bigint; stored_used bigint;
  window_end bigint;
BEGIN
  setting := set_config('lock_timeout', lock_timeout_ms, true);
  SELECT c.ctid, ((c.format = 1 AND cardinality(c.state) = 2)
    AND array_lower(c.state, 1) = 1 AND c.state[1] IS NOT NULL AND 0 <= ALL (c.state) AND 9007199254740992 > ALL (c.state)
    AND true) IS TRUE,
    c.state,
    c.state[1], c.state[2]
    INTO address, readable, old_state, stored_end, stored_used
    FROM "sluicegate" c WHERE c.id = count_id FOR UPDATE;
  -- Read after the locks, or time would run backwards for a call that had to wait.
  now_ms := coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint);
  IF now_ms NOT BETWEEN not_before AND deadline OR readable IS NOT TRUE THEN
    IF now_ms NOT BETWEEN not_before AND deadline THEN RETURN now_ms; END IF;
    IF NOT readable THEN
      -- Only locks were taken, so the commit has nothing to wait for.
      setting := set_config('synchronous_commit', 'off', true);
      RETURN 'in order';
    END IF;
    stored_end := 0; stored_used := 0;
  END IF;
  window_end := CASE WHEN now_ms < stored_end THEN stored_end
    ELSE now_ms + rule_period - ((now_ms - rule_offset) % rule_period + rule_period) % rule_period END;
  used := CASE WHEN window_end = stored_end THEN stored_used ELSE 0 END;
  amount := cost * CASE WHEN cost > rule_capacity - used THEN 0 ELSE least(repeats, (rule_capacity - used) / nullif(cost, 0)) END;
  IF (may_reserve_or_lock_out) AND cost * repeats > rule_capacity - used THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
    RETURN 'in order';
  ELSIF amount = 0 THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
    RETURN concat_ws(',', now_ms, 0, '{}', coalesce(old_state, '{}'));
  END IF;
  new_state := ARRAY[window_end,
    used + amount];
  expiry := window_end
    + CASE WHEN clock IS NULL THEN 0 ELSE floor(date_part('epoch', clock_timestamp()) * 1000)::bigint - clock + 3600000 END;
  IF readable THEN
    UPDATE "sluicegate" c SET state = new_state, expires_at = expiry WHERE c.ctid = address;
  ELSE
    INSERT INTO "sluicegate" VALUES (count_id, 1, new_state, expiry) ON CONFLICT (id) DO NOTHING;
    IF NOT FOUND THEN RETURN 'in order'; END IF;
  END IF;
  -- The writes may have waited for a lock on the table.
  IF coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint) > deadline THEN
    RAISE lock_not_available USING MESSAGE = 'the deadline passed while the batch was being written';
  END IF;
  RETURN concat_ws(',', now_ms, (address IS NULL)::int, '{}', coalesce(old_state, '{}'));
END
$q$;

CREATE OR REPLACE FUNCTION "sluicegate_slots_3f3b39f"(
  count_id text, repeats bigint, cost bigint,
  rule_limit bigint, rule_capacity bigint, rule_period bigint, rule_offset bigint, may_reserve_or_lock_out boolean,
  lease_id bigint, clock bigint, not_before bigint, deadline bigint, lock_timeout_ms text
) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET enable_bitmapscan = off
AS $q$
DECLARE
  now_ms bigint; setting text; address tid; readable boolean; old_state bigint[]; readings bigint[];
  used bigint; amount bigint; new_state bigint[]; expiry bigint;
  stored_time bigint; stored_used bigint; stored_first bigint; stored_last bigint; stored_oldest bigint; stored_newest bigint;
  time_ms bigint; first_live bigint; first_time bigint; entry_ordinal bigint; entry_time bigint; excess bigint; blocker bigint; weight bigint; lease_address tid;
BEGIN
  setting := set_config('lock_timeout', lock_timeout_ms, true);
  SELECT c.ctid, ((c.format = 3 AND cardinality(c.state) = 6)
    AND array_lower(c.state, 1) = 1 AND c.state[1] IS NOT NULL AND 0 <= ALL (c.state) AND 9007199254740992 > ALL (c.state)
    AND c.state[3] <= c.state[4] AND c.state[6] BETWEEN c.state[5] AND c.state[1] AND c.state[1] < 4504699138998272) IS TRUE,
    c.state,
    c.state[1], c.state[2], c.state[3], c.state[4], c.state[5], c.state[6]
    INTO address, readable, old_state, stored_time, stored_used, stored_first, stored_last, stored_oldest, stored_newest
    FROM "sluicegate" c WHERE c.id = count_id FOR UPDATE;
  -- Read after the locks, or time would run backwards for a call that had to wait.
  now_ms := coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint);
  IF now_ms NOT BETWEEN not_before AND deadline OR readable IS NOT TRUE THEN
    IF now_ms NOT BETWEEN not_before AND deadline THEN RETURN now_ms; END IF;
    IF NOT readable THEN
      -- Only locks were taken, so the commit has nothing to wait for.
      setting := set_config('synchronous_commit', 'off', true);
      RETURN 'in order';
    END IF;
    stored_time := 0; stored_used := 0; stored_first := 0; stored_last := 0; stored_oldest := 0; stored_newest := 0;
  END IF;
  time_ms := greatest(now_ms, stored_time);
  IF stored_used = 0 OR stored_newest + rule_period <= time_ms THEN
    used := 0; first_live := stored_last + 1; first_time := time_ms;
  ELSIF stored_oldest + rule_period > time_ms THEN
    used := stored_used; first_live := stored_first; first_time := stored_oldest;
  ELSE
    SELECT e.ordinal, e.time INTO first_live, first_time FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND stored_last
      AND e.time BETWEEN time_ms - rule_period + 1 AND stored_newest ORDER BY e.ordinal LIMIT 1;
    -- The oldest lease has ended and the newest has not. Finding otherwise means that they are lost or damaged.
    SELECT CASE WHEN min(e.weight) > 0 AND sum(e.weight) < stored_used THEN stored_used - sum(e.weight)
      ELSE 4503599627370496 END INTO used FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND first_live - 1;
    first_time := coalesce(first_time, 0);
  END IF;
  blocker := first_time;
  excess := used - greatest(rule_capacity - cost, 0);
  -- A lease that ends after the longest hint gives the same wait as any later one.
  IF excess > 1 AND first_live < stored_last AND first_time < now_ms + 1000 - rule_period THEN
    blocker := coalesce((SELECT live.time FROM (
      SELECT e.time, sum(e.weight) OVER (ORDER BY e.ordinal ROWS UNBOUNDED PRECEDING) AS freed
        FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN first_live AND stored_last AND e.time BETWEEN first_time AND stored_newest
    ) live WHERE live.freed >= excess OR live.time >= now_ms + 1000 - rule_period LIMIT 1), stored_newest);
  END IF;
  readings := readings || ARRAY[used, time_ms, stored_newest, blocker, 0];
  amount := cost * CASE WHEN cost > rule_capacity - used THEN 0 ELSE least(repeats, (rule_capacity - used) / nullif(cost, 0)) END;
  -- When only some calls fit, the rest would need a reading of their own.
  IF (may_reserve_or_lock_out OR amount > 0) AND cost * repeats > rule_capacity - used THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
    RETURN 'in order';
  ELSIF amount = 0 THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
    RETURN concat_ws(',', now_ms, 0, readings, coalesce(old_state, '{}'));
  END IF;
  new_state := ARRAY[time_ms,
    used + amount,
    first_live,
    stored_last + amount / cost,
    first_time,
    time_ms];
  expiry := CASE WHEN used + amount = 0 THEN time_ms ELSE greatest(time_ms, time_ms + rule_period) END
    + CASE WHEN clock IS NULL THEN 0 ELSE floor(date_part('epoch', clock_timestamp()) * 1000)::bigint - clock + 3600000 END;
  IF readable THEN
    UPDATE "sluicegate" c SET state = new_state, expires_at = expiry WHERE c.ctid = address;
  ELSE
    INSERT INTO "sluicegate" VALUES (count_id, 3, new_state, expiry) ON CONFLICT (id) DO NOTHING;
    IF NOT FOUND THEN RETURN 'in order'; END IF;
  END IF;
  IF stored_used > used THEN
    DELETE FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND first_live - 1;
  END IF;
  FOR taken IN 1 .. amount / cost - 1 LOOP
    INSERT INTO "sluicegate_leases" VALUES (count_id, stored_last + taken, time_ms, lease_id + taken - 1, cost)
      ON CONFLICT (id, ordinal) DO UPDATE SET time = excluded.time, lease = excluded.lease, weight = excluded.weight;
  END LOOP;
  INSERT INTO "sluicegate_leases" VALUES (count_id, stored_last + amount / cost, time_ms, lease_id + amount / cost - 1, cost)
    ON CONFLICT (id, ordinal) DO UPDATE SET time = excluded.time, lease = excluded.lease, weight = excluded.weight;
  -- The writes may have waited for a lock on the table.
  IF coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint) > deadline THEN
    RAISE lock_not_available USING MESSAGE = 'the deadline passed while the batch was being written';
  END IF;
  RETURN concat_ws(',', now_ms, (address IS NULL)::int, readings, coalesce(old_state, '{}'));
END
$q$;

CREATE OR REPLACE FUNCTION "sluicegate_set_3f3b39f"(
  ids text[], groups int[], terms_rows int[], amounts bigint[], repeats bigint[], has_shared boolean,
  terms bigint[], algorithms int, clock bigint, not_before bigint, deadline bigint, lock_timeout_ms text
) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan
AS $q$
DECLARE
  now_ms bigint; setting text; addresses tid[]; old_states text; flags int; admitted bigint[];
  short_group int; room int; may_reserve_or_lock_out boolean; expiry_shift bigint; inserted int; created int;
BEGIN
  setting := set_config('lock_timeout', lock_timeout_ms, true);
  -- Locks in the order given. Usage only falls with time, so what fits in the stored usage fits now.
  SELECT array_agg(c.address), string_agg(coalesce(c.state::text, '{}'), ','),
    bit_or(CASE WHEN c.address IS NULL THEN (CASE WHEN amount > rule_capacity THEN 3 ELSE 1 END)
    WHEN NOT ((c.format = 1 AND cardinality(c.state) = width)
    AND array_lower(c.state, 1) = 1 AND c.state[1] IS NOT NULL AND 0 <= ALL (c.state) AND 9007199254740992 > ALL (c.state)
    AND CASE algorithm WHEN 1 THEN c.state[3] < rule_period AND c.state[2] < 2305843009213693952 / rule_period ELSE true END) IS TRUE THEN 4
    WHEN c.state[2] + amount > rule_capacity THEN 2 END)
    INTO addresses, old_states, flags
    FROM (
    SELECT listed.*,
      terms[listed.terms_row][1] AS algorithm,
      terms[listed.terms_row][3] AS role,
      terms[listed.terms_row][2] AS width,
      terms[listed.terms_row][4] AS rule_limit,
      terms[listed.terms_row][5] AS rule_capacity,
      terms[listed.terms_row][6] AS rule_period,
      terms[listed.terms_row][7] AS rule_offset
      FROM (SELECT unnest(ids) AS id, unnest(terms_rows) AS terms_row, unnest(amounts) AS amount) listed
  ) item
    LEFT JOIN LATERAL (
    -- array_cat unpacks the stored array once. Postgres would otherwise copy it at each use.
    SELECT t.ctid AS address, t.format, array_cat(t.state, NULL) AS state FROM "sluicegate" t WHERE t.id = item.id FOR UPDATE
  ) c ON true;
  -- Read after the locks, or time would run backwards for a call that had to wait.
  now_ms := coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint);
  IF now_ms NOT BETWEEN not_before AND deadline THEN RETURN now_ms; END IF;
  expiry_shift := CASE WHEN clock IS NULL THEN 0 ELSE floor(date_part('epoch', clock_timestamp()) * 1000)::bigint - clock + 3600000 END;
  IF flags IS NOT NULL THEN
    IF flags & 4 > 0 THEN -- A row cannot be read.
      -- Only locks were taken, so the commit has nothing to wait for.
      setting := set_config('synchronous_commit', 'off', true);
      RETURN 'in order';
    END IF;
    IF flags & 2 > 0 THEN -- An item may lack room.
      admitted := repeats;
      IF algorithms IN (1, -1) THEN -- gcra
        FOR short_group, room, may_reserve_or_lock_out IN
          SELECT group_number, CASE WHEN cost > rule_capacity - used THEN 0 ELSE least(admitted[group_number], (rule_capacity - used) / nullif(cost, 0)) END,
            cost <= rule_capacity AND terms[terms_row][15] + terms[terms_row][16] > 0
            FROM (
            SELECT listed.*,
              terms[listed.terms_row][1] AS algorithm,
              terms[listed.terms_row][3] AS role,
              terms[listed.terms_row][2] AS width,
              terms[listed.terms_row][4] AS rule_limit,
              terms[listed.terms_row][5] AS rule_capacity,
              terms[listed.terms_row][6] AS rule_period,
              terms[listed.terms_row][7] AS rule_offset
              FROM (SELECT unnest(addresses) AS address, unnest(groups) AS group_number, unnest(terms_rows) AS terms_row, unnest(amounts) AS amount) listed
          ) item
            CROSS JOIN LATERAL (SELECT amount / repeats[group_number] AS cost) each_repeat
            LEFT JOIN "sluicegate" c ON c.ctid = item.address
            CROSS JOIN LATERAL (
            SELECT *, (debt + rule_period - 1) / rule_period AS used FROM (
              SELECT *, greatest(now_ms, stored_time) AS time_ms,
                greatest(0, stored_used * rule_period - stored_repaid
                - least(greatest(now_ms - stored_time, 0), 4611686018427387904 / greatest(rule_limit, stored_rate, 1)) * greatest(rule_limit, stored_rate)) AS debt
                FROM (SELECT coalesce(c.state[1], 0) AS stored_time,
                coalesce(c.state[2], 0) AS stored_used,
                coalesce(c.state[3], 0) AS stored_repaid,
                coalesce(c.state[4], 0) AS stored_rate,
                coalesce(c.state[5], 0) AS stored_debt_start,
                coalesce(c.state[6], 0) AS stored_total) stored OFFSET 0
            ) derived
          ) reading
            WHERE algorithm = 1 AND role = 1 AND used + amount > rule_capacity
        LOOP
          IF (has_shared AND short_group = 1) OR may_reserve_or_lock_out THEN
            -- Only locks were taken, so the commit has nothing to wait for.
            setting := set_config('synchronous_commit', 'off', true);
            RETURN 'in order';
          END IF;
          admitted[short_group] := least(admitted[short_group], room);
        END LOOP;
      END IF;
      IF algorithms IN (3, -1) THEN -- fixedWindow
        FOR short_group, room, may_reserve_or_lock_out IN
          SELECT group_number, CASE WHEN cost > rule_capacity - used THEN 0 ELSE least(admitted[group_number], (rule_capacity - used) / nullif(cost, 0)) END,
            cost <= rule_capacity AND terms[terms_row][15] + terms[terms_row][16] > 0
            FROM (
            SELECT listed.*,
              terms[listed.terms_row][1] AS algorithm,
              terms[listed.terms_row][3] AS role,
              terms[listed.terms_row][2] AS width,
              terms[listed.terms_row][4] AS rule_limit,
              terms[listed.terms_row][5] AS rule_capacity,
              terms[listed.terms_row][6] AS rule_period,
              terms[listed.terms_row][7] AS rule_offset
              FROM (SELECT unnest(addresses) AS address, unnest(groups) AS group_number, unnest(terms_rows) AS terms_row, unnest(amounts) AS amount) listed
          ) item
            CROSS JOIN LATERAL (SELECT amount / repeats[group_number] AS cost) each_repeat
            LEFT JOIN "sluicegate" c ON c.ctid = item.address
            CROSS JOIN LATERAL (
            SELECT *, CASE WHEN window_end = stored_end THEN stored_used ELSE 0 END AS used FROM (
              SELECT *, CASE WHEN now_ms < stored_end THEN stored_end
                ELSE now_ms + rule_period - ((now_ms - rule_offset) % rule_period + rule_period) % rule_period END AS window_end
                FROM (SELECT coalesce(c.state[1], 0) AS stored_end,
                coalesce(c.state[2], 0) AS stored_used) stored OFFSET 0
            ) derived
          ) reading
            WHERE algorithm = 3 AND role = 1 AND used + amount > rule_capacity
        LOOP
          IF (has_shared AND short_group = 1) OR may_reserve_or_lock_out THEN
            -- Only locks were taken, so the commit has nothing to wait for.
            setting := set_config('synchronous_commit', 'off', true);
            RETURN 'in order';
          END IF;
          admitted[short_group] := least(admitted[short_group], room);
        END LOOP;
      END IF;
      IF 0 = ALL (admitted) THEN
        -- Only locks were taken, so the commit has nothing to wait for.
        setting := set_config('synchronous_commit', 'off', true);
        RETURN concat_ws(',', now_ms, 0, '{}', old_states);
      END IF;
      IF admitted <> repeats THEN
        amounts := ARRAY(SELECT amount / repeats[number] * admitted[number] FROM (SELECT unnest(amounts) AS amount, unnest(groups) AS number) asked);
      END IF;
    END IF;
    IF flags & 1 > 0 THEN -- A row is not there.
      -- One check of the key is cheaper than ON CONFLICT on every new row.
      INSERT INTO "sluicegate" (id) SELECT NULL WHERE false ON CONFLICT (id) DO NOTHING;
      -- Inserts do not follow the order of locks, so waiting for another transaction could deadlock.
      BEGIN
        setting := set_config('lock_timeout', '2', true);
        IF algorithms IN (1, -1) THEN -- gcra
          INSERT INTO "sluicegate" SELECT item.id, 1, ARRAY[time_ms,
            used + amount,
            (used * rule_period - debt),
            rule_limit,
            CASE WHEN debt > 0 THEN stored_debt_start ELSE time_ms END,
            CASE WHEN debt > 0 THEN ((stored_total + amount) & 4503599627370495) ELSE amount END],
            time_ms + least(4503599627370496,
            ((used + amount) * rule_period - (used * rule_period - debt) + rule_limit - 1) / greatest(rule_limit, 1)) + expiry_shift
            FROM (
            SELECT listed.*,
              terms[listed.terms_row][1] AS algorithm,
              terms[listed.terms_row][3] AS role,
              terms[listed.terms_row][2] AS width,
              terms[listed.terms_row][4] AS rule_limit,
              terms[listed.terms_row][5] AS rule_capacity,
              terms[listed.terms_row][6] AS rule_period,
              terms[listed.terms_row][7] AS rule_offset
              FROM (SELECT unnest(ids) AS id, unnest(addresses) AS address, unnest(terms_rows) AS terms_row, unnest(amounts) AS amount) listed
          ) item
            CROSS JOIN LATERAL (
            SELECT *, (debt + rule_period - 1) / rule_period AS used FROM (
              SELECT *, greatest(now_ms, stored_time) AS time_ms,
                greatest(0, stored_used * rule_period - stored_repaid
                - least(greatest(now_ms - stored_time, 0), 4611686018427387904 / greatest(rule_limit, stored_rate, 1)) * greatest(rule_limit, stored_rate)) AS debt
                FROM (SELECT 0::bigint AS stored_time,
                0::bigint AS stored_used,
                0::bigint AS stored_repaid,
                0::bigint AS stored_rate,
                0::bigint AS stored_debt_start,
                0::bigint AS stored_total) stored OFFSET 0
            ) derived
          ) reading
            WHERE algorithm = 1 AND item.address IS NULL AND amount > 0;
          GET DIAGNOSTICS inserted = ROW_COUNT;
          created := coalesce(created, 0) + inserted;
        END IF;
        IF algorithms IN (3, -1) THEN -- fixedWindow
          INSERT INTO "sluicegate" SELECT item.id, 1, ARRAY[window_end,
            used + amount],
            window_end + expiry_shift
            FROM (
            SELECT listed.*,
              terms[listed.terms_row][1] AS algorithm,
              terms[listed.terms_row][3] AS role,
              terms[listed.terms_row][2] AS width,
              terms[listed.terms_row][4] AS rule_limit,
              terms[listed.terms_row][5] AS rule_capacity,
              terms[listed.terms_row][6] AS rule_period,
              terms[listed.terms_row][7] AS rule_offset
              FROM (SELECT unnest(ids) AS id, unnest(addresses) AS address, unnest(terms_rows) AS terms_row, unnest(amounts) AS amount) listed
          ) item
            CROSS JOIN LATERAL (
            SELECT *, CASE WHEN window_end = stored_end THEN stored_used ELSE 0 END AS used FROM (
              SELECT *, CASE WHEN now_ms < stored_end THEN stored_end
                ELSE now_ms + rule_period - ((now_ms - rule_offset) % rule_period + rule_period) % rule_period END AS window_end
                FROM (SELECT 0::bigint AS stored_end,
                0::bigint AS stored_used) stored OFFSET 0
            ) derived
          ) reading
            WHERE algorithm = 3 AND item.address IS NULL AND amount > 0;
          GET DIAGNOSTICS inserted = ROW_COUNT;
          created := coalesce(created, 0) + inserted;
        END IF;
        setting := set_config('lock_timeout', lock_timeout_ms, true);
      EXCEPTION WHEN unique_violation OR lock_not_available THEN
        RETURN 'in order';
      END;
      IF array_remove(addresses, NULL) = '{}' THEN algorithms := 0; END IF; -- No row is left to update.
    END IF;
  END IF;
  IF algorithms IN (1, -1) THEN -- gcra
    UPDATE "sluicegate" c SET (state, expires_at) = (
      SELECT ARRAY[time_ms,
        used + amount,
        (used * rule_period - debt),
        rule_limit,
        CASE WHEN debt > 0 THEN stored_debt_start ELSE time_ms END,
        CASE WHEN debt > 0 THEN ((stored_total + amount) & 4503599627370495) ELSE amount END],
        time_ms + least(4503599627370496,
        ((used + amount) * rule_period - (used * rule_period - debt) + rule_limit - 1) / greatest(rule_limit, 1)) + expiry_shift
        FROM (
        SELECT *, (debt + rule_period - 1) / rule_period AS used FROM (
          SELECT *, greatest(now_ms, stored_time) AS time_ms,
            greatest(0, stored_used * rule_period - stored_repaid
            - least(greatest(now_ms - stored_time, 0), 4611686018427387904 / greatest(rule_limit, stored_rate, 1)) * greatest(rule_limit, stored_rate)) AS debt
            FROM (SELECT c.state[1] AS stored_time,
            c.state[2] AS stored_used,
            c.state[3] AS stored_repaid,
            c.state[4] AS stored_rate,
            c.state[5] AS stored_debt_start,
            c.state[6] AS stored_total) stored OFFSET 0
        ) derived
      ) reading
    ) FROM (
      SELECT listed.*,
        terms[listed.terms_row][1] AS algorithm,
        terms[listed.terms_row][3] AS role,
        terms[listed.terms_row][2] AS width,
        terms[listed.terms_row][4] AS rule_limit,
        terms[listed.terms_row][5] AS rule_capacity,
        terms[listed.terms_row][6] AS rule_period,
        terms[listed.terms_row][7] AS rule_offset
        FROM (SELECT unnest(addresses) AS address, unnest(terms_rows) AS terms_row, unnest(amounts) AS amount) listed
    ) item
      WHERE algorithm = 1 AND c.ctid = item.address AND amount > 0;
  END IF;
  IF algorithms IN (3, -1) THEN -- fixedWindow
    UPDATE "sluicegate" c SET (state, expires_at) = (
      SELECT ARRAY[window_end,
        used + amount],
        window_end + expiry_shift
        FROM (
        SELECT *, CASE WHEN window_end = stored_end THEN stored_used ELSE 0 END AS used FROM (
          SELECT *, CASE WHEN now_ms < stored_end THEN stored_end
            ELSE now_ms + rule_period - ((now_ms - rule_offset) % rule_period + rule_period) % rule_period END AS window_end
            FROM (SELECT c.state[1] AS stored_end,
            c.state[2] AS stored_used) stored OFFSET 0
        ) derived
      ) reading
    ) FROM (
      SELECT listed.*,
        terms[listed.terms_row][1] AS algorithm,
        terms[listed.terms_row][3] AS role,
        terms[listed.terms_row][2] AS width,
        terms[listed.terms_row][4] AS rule_limit,
        terms[listed.terms_row][5] AS rule_capacity,
        terms[listed.terms_row][6] AS rule_period,
        terms[listed.terms_row][7] AS rule_offset
        FROM (SELECT unnest(addresses) AS address, unnest(terms_rows) AS terms_row, unnest(amounts) AS amount) listed
    ) item
      WHERE algorithm = 3 AND c.ctid = item.address AND amount > 0;
  END IF;
  -- The writes may have waited for a lock on the table.
  IF coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint) > deadline THEN
    RAISE lock_not_available USING MESSAGE = 'the deadline passed while the batch was being written';
  END IF;
  RETURN concat_ws(',', now_ms, coalesce(created, 0), '{}', old_states);
END
$q$;

CREATE OR REPLACE FUNCTION "sluicegate_order_3f3b39f"(
  ids text[], algorithms int[], widths int[], periods bigint[], may_charge boolean[], runs bigint[],
  terms bigint[], lockouts bigint[], waits_for_locks boolean, clock bigint, not_before bigint, deadline bigint, lock_timeout_ms text
) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET enable_bitmapscan = off
AS $q$
#variable_conflict use_variable
DECLARE
  now_ms bigint; setting text; count_id text COLLATE "C"; place int; address tid; stored_format int; state bigint[];
  addresses tid[]; states bigint[]; raises text[]; old_states text[]; expiries bigint[]; left_out bigint[]; readings bigint[];
  suffixes text[]; state_at int; expiry_shift bigint; created int := 0;
  hold bigint[]; blocked_until bigint[]; booked_until bigint[]; strikes bigint[]; strikes_until bigint[];
  old_times bigint[]; old_weights bigint[]; is_whole boolean;
  run_at int := 1; first_item int; last_item int; terms_row int; loaded_terms int;
  repeats bigint; admitted bigint; shadowed bigint; used bigint; amount bigint; lease_id bigint;
  entry_times bigint[]; entry_starts bigint[]; lease_ordinals bigint[]; lease_times bigint[]; lease_ids bigint[]; lease_weights bigint[];
  waits bigint[]; longest_wait bigint; met_hold boolean; delay_ms bigint := 0;
  algorithm bigint; width bigint; role bigint; rule_limit bigint; rule_capacity bigint; rule_period bigint; rule_offset bigint; cost bigint; mark_id bigint; mark_time bigint; mark_cost bigint; mark_total bigint; mark_rate bigint; block_ms bigint; max_delay bigint; first_lockout bigint; last_lockout bigint;
  stored_time bigint; stored_used bigint; stored_repaid bigint; stored_rate bigint; stored_debt_start bigint; stored_total bigint; stored_end bigint; stored_base bigint; stored_oldest bigint; stored_newest bigint; stored_first bigint; stored_last bigint;
  time_ms bigint; debt numeric; debt_returned numeric; window_end bigint; first_time bigint; entry_time bigint; entry_start bigint; excess bigint; blocker bigint; high bigint; weight bigint; returned bigint; until_time bigint; stored_raises bigint[]; raise_at int; raise_count int; first_live bigint; entry_ordinal bigint; lease_address tid;
BEGIN
  setting := set_config('lock_timeout', lock_timeout_ms, true);
  states := array_fill(0::bigint, ARRAY[(cardinality(ids) + 1) * 6]);
  FOR place IN 1 .. cardinality(ids) LOOP
    count_id := ids[place];
    LOOP
      IF waits_for_locks THEN
        SELECT c.ctid, c.format, c.state INTO address, stored_format, state FROM "sluicegate" c WHERE c.id = count_id FOR UPDATE;
      ELSE
        SELECT c.ctid, c.format, c.state INTO address, stored_format, state FROM "sluicegate" c WHERE c.id = count_id
          FOR UPDATE SKIP LOCKED;
        IF NOT FOUND AND EXISTS (SELECT FROM "sluicegate" c WHERE c.id = count_id) THEN
          old_states[place] := '"busy"';
          left_out := left_out || place::bigint;
          EXIT;
        END IF;
      END IF;
      IF ((stored_format = (CASE algorithms[place] WHEN 4 THEN 3 ELSE 1 END) AND cardinality(state) = widths[place]
        OR stored_format = (CASE algorithms[place] WHEN 4 THEN 3 ELSE 2 END) AND (algorithms[place] = 2 OR cardinality(state) = widths[place] + 4)
        AND cardinality(state) >= widths[place] + 4 AND (cardinality(state) - widths[place]) % 2 = 0)
        AND array_lower(state, 1) = 1 AND state[1] IS NOT NULL AND 0 <= ALL (state) AND 9007199254740992 > ALL (state)
        AND (CASE algorithms[place] WHEN 1 THEN state[3] < periods[place]
        WHEN 3 THEN true
        WHEN 2 THEN greatest(state[1], state[4], state[5]) < 4504699138998272
        ELSE state[3] <= state[4] AND state[6] BETWEEN state[5] AND state[1] AND state[1] < 4504699138998272
        END)) IS TRUE THEN
        IF cardinality(state) = widths[place] THEN
          old_states[place] := state;
        ELSE
          hold := state[widths[place] + 1 : widths[place] + 4];
          blocked_until[place] := hold[1];
          booked_until[place] := hold[2];
          strikes[place] := hold[3];
          strikes_until[place] := hold[4];
          raises[place] := nullif(state[widths[place] + 5 :], '{}');
          state := state[: widths[place]];
          old_states[place] := CASE WHEN hold = '{0,0,0,0}'::bigint[] THEN state::text ELSE format('{%s,%s}', state, hold) END;
        END IF;
        state_at := place * 6;
        states[state_at + 1 : state_at + widths[place]] := state;
        EXIT;
      ELSIF FOUND THEN
        IF algorithms[place] = 4 THEN
          IF ((stored_format = 1 AND cardinality(state) = 5
            OR stored_format = 2 AND true
            AND cardinality(state) >= 5 + 4 AND (cardinality(state) - 5) % 2 = 0)
            AND array_lower(state, 1) = 1 AND state[1] IS NOT NULL AND 0 <= ALL (state) AND 9007199254740992 > ALL (state)
            AND greatest(state[1], state[4], state[5]) < 4504699138998272) IS TRUE THEN
            INSERT INTO "sluicegate" (id) SELECT NULL WHERE false ON CONFLICT (id) DO NOTHING;
            stored_raises := nullif(state[5 + 5 :], '{}');
            SELECT array_agg(entry.time ORDER BY entry.time), array_agg(entry.weight ORDER BY entry.time),
              coalesce(sum(entry.weight), 0) = ((state[2] - state[3]) & 4503599627370495) AND coalesce(max(entry.time), 0) <= state[1]
              INTO old_times, old_weights, is_whole FROM (
              SELECT e.time, ((lead(((e.start) & 4503599627370495) + coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(e.time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0), 1, state[2]) OVER (ORDER BY e.time)
                - (((e.start) & 4503599627370495) + coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(e.time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0))) & 4503599627370495) AS weight
                FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time BETWEEN state[4] AND state[5] AND state[2] <> state[3]
            ) entry WHERE entry.weight > 0;
            IF is_whole THEN
              DELETE FROM "sluicegate_entries" e WHERE e.id = count_id;
              INSERT INTO "sluicegate_leases" SELECT count_id, generate_subscripts(old_times, 1), unnest(old_times), 0, unnest(old_weights)
                ON CONFLICT (id, ordinal) DO UPDATE SET time = excluded.time, lease = excluded.lease, weight = excluded.weight;
              stored_last := coalesce(cardinality(old_times), 0);
              -- The strikes of such a hold numbered the count's resets, and mean nothing now.
              hold := state[5 + 1 : 5 + 4];
              hold := CASE WHEN stored_format > 1 THEN nullif(ARRAY[hold[1], hold[2], 0, 0], '{0,0,0,0}'::bigint[]) END;
              UPDATE "sluicegate" c SET format = 3, state = ARRAY[state[1], ((state[2] - state[3]) & 4503599627370495), least(stored_last, 1), stored_last,
                coalesce(old_times[1], 0), coalesce(old_times[stored_last], 0)] || hold WHERE c.ctid = address;
              CONTINUE;
            END IF;
          END IF;
        END IF;
        old_states[place] := '"unreadable"';
        left_out := left_out || place::bigint;
        EXIT;
      END IF;
      old_states[place] := '{}';
      EXIT WHEN NOT may_charge[place];
      INSERT INTO "sluicegate" VALUES (count_id, 1, '{0}', 0) ON CONFLICT (id) DO NOTHING RETURNING ctid INTO address;
      IF FOUND THEN
        expiries[place] := 0;
        created := created + 1;
        EXIT;
      END IF;
    END LOOP;
    addresses[place] := address;
  END LOOP;
  -- Read after the locks, or time would run backwards for a call that had to wait.
  now_ms := coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint);
  IF now_ms NOT BETWEEN not_before AND deadline THEN
    -- Deletes the empty rows that were made above.
    DELETE FROM "sluicegate" c WHERE created > 0 AND c.ctid = ANY (addresses) AND c.state = '{0}';
    RETURN now_ms;
  END IF;
  WHILE run_at < cardinality(runs) LOOP
    first_item := run_at + 4;
    repeats := runs[first_item - 4];
    last_item := runs[first_item - 3] - 1;
    terms_row := runs[first_item - 2];
    run_at := first_item + last_item + 1;
    CONTINUE WHEN left_out IS NOT NULL AND runs[first_item : run_at - 1] && left_out;
    shadowed := repeats;
    -- When only some repeats fit, the rest go round again, to find what refuses them.
    LOOP
      admitted := CASE WHEN delay_ms > 0 THEN 1 ELSE repeats END;
      FOR item IN 0 .. last_item LOOP
        place := runs[first_item + item];
        count_id := ids[place];
        state_at := place * 6;
        IF loaded_terms IS DISTINCT FROM terms_row + item THEN
          loaded_terms := terms_row + item;
          algorithm := terms[loaded_terms][1];
          role := terms[loaded_terms][3];
          rule_limit := terms[loaded_terms][4];
          rule_capacity := terms[loaded_terms][5];
          rule_period := terms[loaded_terms][6];
          rule_offset := terms[loaded_terms][7];
          cost := terms[loaded_terms][8];
          max_delay := terms[loaded_terms][15];
        END IF;
        IF algorithm = 1 THEN -- gcra
          stored_time := states[state_at + 1];
          stored_used := states[state_at + 2];
          stored_repaid := states[state_at + 3];
          stored_rate := states[state_at + 4];
          stored_debt_start := states[state_at + 5];
          stored_total := states[state_at + 6];
          time_ms := greatest(now_ms, stored_time);
          debt := greatest(0, stored_used::numeric * rule_period - stored_repaid
            - greatest(now_ms - stored_time, 0)::numeric * greatest(rule_limit, stored_rate));
          used := div(debt + rule_period - 1, rule_period);
        ELSIF algorithm = 3 THEN -- fixedWindow
          stored_end := states[state_at + 1];
          stored_used := states[state_at + 2];
          window_end := CASE WHEN now_ms < stored_end THEN stored_end
            ELSE now_ms + rule_period - ((now_ms - rule_offset) % rule_period + rule_period) % rule_period END;
          used := CASE WHEN window_end = stored_end THEN stored_used ELSE 0 END;
        ELSIF algorithm = 2 THEN -- slidingLog
          stored_time := states[state_at + 1];
          stored_total := states[state_at + 2];
          stored_base := states[state_at + 3];
          stored_oldest := states[state_at + 4];
          stored_newest := states[state_at + 5];
          stored_raises := raises[place];
          IF entry_times[place] IS NOT NULL THEN
            INSERT INTO "sluicegate_entries" VALUES (count_id, entry_times[place], entry_starts[place])
              ON CONFLICT (id, time) DO UPDATE SET start = excluded.start;
            entry_times[place] := NULL;
          END IF;
          time_ms := greatest(now_ms, stored_time);
          IF stored_base = stored_total OR stored_newest + rule_period <= time_ms THEN
            first_time := time_ms;
            used := 0;
          ELSIF stored_oldest + rule_period > time_ms THEN
            first_time := stored_oldest;
            used := ((stored_total - stored_base) & 4503599627370495);
          ELSE
            SELECT e.time, e.start INTO entry_time, entry_start FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time >= time_ms - rule_period + 1
              AND NOT EXISTS (SELECT FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time >= 4504699138998272) ORDER BY e.time LIMIT 1;
            IF stored_raises IS NOT NULL THEN entry_start := ((entry_start + coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(entry_time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0)) & 4503599627370495); END IF;
            -- The newest entry is live, so finding none means that the entries are lost or damaged.
            first_time := coalesce(entry_time, 0);
            used := coalesce(nullif(((stored_total - entry_start) & 4503599627370495), 0), 4503599627370496);
          END IF;
          IF role IN (3, 7) THEN -- refund, renew
            blocker := first_time;
            readings := readings || ARRAY[used, time_ms, stored_newest, blocker];
          ELSE
            -- A binary search by time, for the entry whose expiry frees the excess. For an excess of 1 that is the first entry,
            -- unless the log has raises, which can leave empty entries.
            blocker := first_time;
            IF used + cost - rule_capacity > (stored_raises IS NULL)::int AND used BETWEEN 1 AND 4503599627370495 THEN
              excess := used + cost - rule_capacity;
              high := stored_newest;
              WHILE blocker < high LOOP
                SELECT e.time, e.start INTO entry_time, entry_start FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time >= (blocker + high + 1) / 2
                  AND e.time < 4504699138998272 ORDER BY e.time LIMIT 1;
                IF stored_raises IS NOT NULL THEN entry_start := ((entry_start + coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(entry_time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0)) & 4503599627370495); END IF;
                IF ((entry_start - stored_total + used) & 4503599627370495) < excess THEN
                  blocker := entry_time;
                ELSE
                  high := (blocker + high + 1) / 2 - 1;
                END IF;
              END LOOP;
            END IF;
            readings := readings || ARRAY[used, time_ms, stored_newest, blocker];
          END IF;
        ELSIF algorithm = 4 THEN -- concurrency
          stored_time := states[state_at + 1];
          stored_used := states[state_at + 2];
          stored_first := states[state_at + 3];
          stored_last := states[state_at + 4];
          stored_oldest := states[state_at + 5];
          stored_newest := states[state_at + 6];
          IF lease_ordinals[place] IS NOT NULL THEN
            INSERT INTO "sluicegate_leases" VALUES (count_id, lease_ordinals[place], lease_times[place], lease_ids[place], lease_weights[place])
              ON CONFLICT (id, ordinal) DO UPDATE SET time = excluded.time, lease = excluded.lease, weight = excluded.weight;
            lease_ordinals[place] := NULL;
          END IF;
          time_ms := greatest(now_ms, stored_time);
          IF stored_used = 0 OR stored_newest + rule_period <= time_ms THEN
            used := 0; first_live := stored_last + 1; first_time := time_ms;
          ELSIF stored_oldest + rule_period > time_ms THEN
            used := stored_used; first_live := stored_first; first_time := stored_oldest;
          ELSE
            SELECT e.ordinal, e.time INTO first_live, first_time FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND stored_last
              AND e.time BETWEEN time_ms - rule_period + 1 AND stored_newest ORDER BY e.ordinal LIMIT 1;
            -- The oldest lease has ended and the newest has not. Finding otherwise means that they are lost or damaged.
            SELECT CASE WHEN min(e.weight) > 0 AND sum(e.weight) < stored_used THEN stored_used - sum(e.weight)
              ELSE 4503599627370496 END INTO used FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND first_live - 1;
            first_time := coalesce(first_time, 0);
          END IF;
          IF role IN (3, 7) THEN -- refund, renew
            mark_id := terms[loaded_terms][9];
            -- IS TRUE hides the primary key from the planner, which could otherwise walk the whole list by it.
            SELECT e.ctid, e.ordinal, e.weight INTO lease_address, entry_ordinal, weight FROM "sluicegate_leases" e WHERE e.lease = mark_id
              AND (e.id = count_id AND e.ordinal BETWEEN first_live AND stored_last) IS TRUE;
            IF NOT FOUND THEN
              -- A restore may not have brought the lease yet.
              INSERT INTO "sluicegate" (id) SELECT NULL WHERE false ON CONFLICT (id) DO NOTHING;
              INSERT INTO "sluicegate_leases" (id) SELECT NULL WHERE false ON CONFLICT (id, ordinal) DO NOTHING;
            ELSIF used > 2251799813685248 OR weight NOT BETWEEN 1 AND used OR (weight = stored_used) <> (stored_first = stored_last) THEN
              used := 4503599627370496;
              weight := NULL;
            END IF;
            blocker := first_time;
            readings := readings || ARRAY[used, time_ms, stored_newest, blocker, (weight IS NOT NULL)::int];
          ELSE
            blocker := first_time;
            excess := used - greatest(rule_capacity - cost, 0);
            -- A lease that ends after the longest hint gives the same wait as any later one.
            IF excess > 1 AND first_live < stored_last AND first_time < now_ms + 1000 - rule_period THEN
              blocker := coalesce((SELECT live.time FROM (
                SELECT e.time, sum(e.weight) OVER (ORDER BY e.ordinal ROWS UNBOUNDED PRECEDING) AS freed
                  FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN first_live AND stored_last AND e.time BETWEEN first_time AND stored_newest
              ) live WHERE live.freed >= excess OR live.time >= now_ms + 1000 - rule_period LIMIT 1), stored_newest);
            END IF;
            readings := readings || ARRAY[used, time_ms, stored_newest, blocker, 0];
          END IF;
        ELSE
          RAISE 'unknown algorithm %', algorithm;
        END IF;
        IF delay_ms = 0 AND role IN (1) THEN -- fit
          admitted := CASE WHEN now_ms < greatest(blocked_until[place], booked_until[place], 0) THEN 0 ELSE
            CASE WHEN cost > rule_capacity - used THEN 0 ELSE least(admitted, (rule_capacity - used) / nullif(cost, 0)) END END;
          IF admitted = 0 AND (max_delay > 0 OR lockouts IS NOT NULL) THEN
            waits[item] := CASE
              WHEN cost > rule_capacity OR now_ms < blocked_until[place] OR used > 2251799813685248 THEN 4611686018427387904
              WHEN cost <= rule_capacity - used THEN greatest(greatest(blocked_until[place], booked_until[place], 0) - now_ms, 0)
              ELSE greatest(greatest(blocked_until[place], booked_until[place], 0), now_ms + 1,
              CASE algorithm WHEN 1 THEN time_ms + least(4503599627370496,
              div(debt - (rule_capacity - cost)::numeric * rule_period + greatest(rule_limit, stored_rate) - 1, greatest(greatest(rule_limit, stored_rate), 1)))
              WHEN 3 THEN window_end
              WHEN 2 THEN blocker + rule_period
              ELSE least(blocker + rule_period, now_ms + 1000)
              END) - now_ms END;
            longest_wait := greatest(longest_wait, waits[item]);
            IF now_ms < greatest(blocked_until[place], booked_until[place], 0) THEN met_hold := true; END IF;
          END IF;
        ELSIF delay_ms = 0 AND role IN (6) THEN -- shadow
          shadowed := CASE WHEN now_ms < greatest(blocked_until[place], booked_until[place], 0) THEN 0 ELSE
            CASE WHEN cost > rule_capacity - used THEN 0 ELSE least(shadowed, (rule_capacity - used) / nullif(cost, 0)) END END;
        ELSIF role IN (7) THEN -- renew
          IF weight IS NULL THEN admitted := 0; END IF;
        END IF;
      END LOOP;
      IF admitted = 0 THEN
        -- Tries to reserve: one call goes round again, as of the time when it fits.
        IF longest_wait BETWEEN 1 AND max_delay AND delay_ms = 0 THEN
          delay_ms := longest_wait;
          now_ms := now_ms + delay_ms;
          CONTINUE;
        END IF;
        -- A call that a hold refuses starts no lock-out, so that a burst is one strike and retries do not lengthen it.
        EXIT WHEN longest_wait IS NULL OR longest_wait = 4611686018427387904 OR met_hold;
      END IF;
      -- Backwards, since the last item is loaded already. If none was admitted, this only starts the lock-outs.
      FOR item IN REVERSE last_item .. 0 LOOP
        IF item < last_item THEN
          place := runs[first_item + item];
          count_id := ids[place];
          state_at := place * 6;
          IF loaded_terms IS DISTINCT FROM terms_row + item THEN
            loaded_terms := terms_row + item;
            algorithm := terms[loaded_terms][1];
            role := terms[loaded_terms][3];
            rule_limit := terms[loaded_terms][4];
            rule_capacity := terms[loaded_terms][5];
            rule_period := terms[loaded_terms][6];
            rule_offset := terms[loaded_terms][7];
            cost := terms[loaded_terms][8];
            max_delay := terms[loaded_terms][15];
          END IF;
          CONTINUE WHEN role = 4; -- watch
          IF algorithm = 1 THEN -- gcra
            stored_time := states[state_at + 1];
            stored_used := states[state_at + 2];
            stored_repaid := states[state_at + 3];
            stored_rate := states[state_at + 4];
            stored_debt_start := states[state_at + 5];
            stored_total := states[state_at + 6];
            time_ms := greatest(now_ms, stored_time);
            debt := greatest(0, stored_used::numeric * rule_period - stored_repaid
              - greatest(now_ms - stored_time, 0)::numeric * greatest(rule_limit, stored_rate));
            used := div(debt + rule_period - 1, rule_period);
          ELSIF algorithm = 3 THEN -- fixedWindow
            stored_end := states[state_at + 1];
            stored_used := states[state_at + 2];
            window_end := CASE WHEN now_ms < stored_end THEN stored_end
              ELSE now_ms + rule_period - ((now_ms - rule_offset) % rule_period + rule_period) % rule_period END;
            used := CASE WHEN window_end = stored_end THEN stored_used ELSE 0 END;
          ELSIF algorithm = 2 THEN -- slidingLog
            stored_time := states[state_at + 1];
            stored_total := states[state_at + 2];
            stored_base := states[state_at + 3];
            stored_oldest := states[state_at + 4];
            stored_newest := states[state_at + 5];
            stored_raises := raises[place];
            IF entry_times[place] IS NOT NULL THEN
              INSERT INTO "sluicegate_entries" VALUES (count_id, entry_times[place], entry_starts[place])
                ON CONFLICT (id, time) DO UPDATE SET start = excluded.start;
              entry_times[place] := NULL;
            END IF;
            time_ms := greatest(now_ms, stored_time);
            IF stored_base = stored_total OR stored_newest + rule_period <= time_ms THEN
              first_time := time_ms;
              used := 0;
            ELSIF stored_oldest + rule_period > time_ms THEN
              first_time := stored_oldest;
              used := ((stored_total - stored_base) & 4503599627370495);
            ELSE
              SELECT e.time, e.start INTO entry_time, entry_start FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time >= time_ms - rule_period + 1
                AND NOT EXISTS (SELECT FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time >= 4504699138998272) ORDER BY e.time LIMIT 1;
              IF stored_raises IS NOT NULL THEN entry_start := ((entry_start + coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(entry_time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0)) & 4503599627370495); END IF;
              -- The newest entry is live, so finding none means that the entries are lost or damaged.
              first_time := coalesce(entry_time, 0);
              used := coalesce(nullif(((stored_total - entry_start) & 4503599627370495), 0), 4503599627370496);
            END IF;
          ELSIF algorithm = 4 THEN -- concurrency
            stored_time := states[state_at + 1];
            stored_used := states[state_at + 2];
            stored_first := states[state_at + 3];
            stored_last := states[state_at + 4];
            stored_oldest := states[state_at + 5];
            stored_newest := states[state_at + 6];
            IF lease_ordinals[place] IS NOT NULL THEN
              INSERT INTO "sluicegate_leases" VALUES (count_id, lease_ordinals[place], lease_times[place], lease_ids[place], lease_weights[place])
                ON CONFLICT (id, ordinal) DO UPDATE SET time = excluded.time, lease = excluded.lease, weight = excluded.weight;
              lease_ordinals[place] := NULL;
            END IF;
            time_ms := greatest(now_ms, stored_time);
            IF stored_used = 0 OR stored_newest + rule_period <= time_ms THEN
              used := 0; first_live := stored_last + 1; first_time := time_ms;
            ELSIF stored_oldest + rule_period > time_ms THEN
              used := stored_used; first_live := stored_first; first_time := stored_oldest;
            ELSE
              SELECT e.ordinal, e.time INTO first_live, first_time FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND stored_last
                AND e.time BETWEEN time_ms - rule_period + 1 AND stored_newest ORDER BY e.ordinal LIMIT 1;
              -- The oldest lease has ended and the newest has not. Finding otherwise means that they are lost or damaged.
              SELECT CASE WHEN min(e.weight) > 0 AND sum(e.weight) < stored_used THEN stored_used - sum(e.weight)
                ELSE 4503599627370496 END INTO used FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND first_live - 1;
              first_time := coalesce(first_time, 0);
            END IF;
            IF role IN (3, 7) THEN -- refund, renew
              mark_id := terms[loaded_terms][9];
              -- IS TRUE hides the primary key from the planner, which could otherwise walk the whole list by it.
              SELECT e.ctid, e.ordinal, e.weight INTO lease_address, entry_ordinal, weight FROM "sluicegate_leases" e WHERE e.lease = mark_id
                AND (e.id = count_id AND e.ordinal BETWEEN first_live AND stored_last) IS TRUE;
              IF NOT FOUND THEN
                -- A restore may not have brought the lease yet.
                INSERT INTO "sluicegate" (id) SELECT NULL WHERE false ON CONFLICT (id) DO NOTHING;
                INSERT INTO "sluicegate_leases" (id) SELECT NULL WHERE false ON CONFLICT (id, ordinal) DO NOTHING;
              ELSIF used > 2251799813685248 OR weight NOT BETWEEN 1 AND used OR (weight = stored_used) <> (stored_first = stored_last) THEN
                used := 4503599627370496;
                weight := NULL;
              END IF;
            END IF;
          ELSE
            RAISE 'unknown algorithm %', algorithm;
          END IF;
        END IF;
        IF admitted > 0 AND role IN (1, 2, 6, 10) THEN -- fit, force, shadow, restore
          amount := CASE role WHEN 10 THEN cost - used WHEN 6 THEN cost * least(admitted, shadowed)
            ELSE least(cost * admitted, 2251799813685248 - used) END;
          CONTINUE WHEN amount <= 0;
          IF delay_ms > 0 THEN booked_until[place] := now_ms; END IF;
        ELSE
          amount := NULL;
          IF admitted = 0 THEN
            first_lockout := terms[loaded_terms][16];
            last_lockout := terms[loaded_terms][17];
            CONTINUE WHEN first_lockout = 0 OR coalesce(waits[item], 0) = 0;
            -- Starts a lock-out, for the next of the rule's durations, or for the item's own wait if that is longer.
            strikes[place] := (CASE WHEN now_ms < strikes_until[place] THEN strikes[place] ELSE 0 END) + 1;
            blocked_until[place] := now_ms + greatest(lockouts[least(first_lockout + strikes[place] - 1, last_lockout)], waits[item]);
            strikes_until[place] := blocked_until[place] + 86400000;
          ELSIF role IN (4, 5) THEN -- watch, clear
            -- A row that was not there is not locked either, and someone else may be making it.
            CONTINUE WHEN role = 4 OR addresses[place] IS NULL;
            INSERT INTO "sluicegate" (id) SELECT NULL WHERE false ON CONFLICT (id) DO NOTHING;
            IF algorithm = 2 THEN DELETE FROM "sluicegate_entries" e WHERE e.id = count_id; END IF;
            IF algorithm = 4 THEN DELETE FROM "sluicegate_leases" e WHERE e.id = count_id; END IF;
            states[state_at + 1] := 0;
            states[state_at + 2] := 0;
            states[state_at + 3] := 0;
            states[state_at + 4] := 0;
            states[state_at + 5] := 0;
            states[state_at + 6] := 0;
            raises[place] := NULL;
            blocked_until[place] := NULL; booked_until[place] := NULL; strikes[place] := NULL; strikes_until[place] := NULL;
            expiries[place] := 0;
            CONTINUE;
          ELSIF role IN (8) THEN -- block
            block_ms := terms[loaded_terms][14];
            blocked_until[place] := greatest(blocked_until[place], now_ms - delay_ms + block_ms);
          ELSIF role IN (9) THEN -- unblock
            blocked_until[place] := NULL; strikes[place] := NULL; strikes_until[place] := NULL;
          ELSIF NOT role IN (3, 7) THEN -- refund, renew
            RAISE 'unknown role %', role;
          END IF;
        END IF;
        IF greatest(blocked_until[place], booked_until[place], strikes_until[place]) <= now_ms - delay_ms THEN
          blocked_until[place] := NULL; booked_until[place] := NULL; strikes[place] := NULL; strikes_until[place] := NULL;
        END IF;
        IF algorithm = 1 THEN -- gcra
          IF role IN (3) THEN -- refund
            mark_id := terms[loaded_terms][9];
            mark_time := terms[loaded_terms][10];
            mark_cost := terms[loaded_terms][11];
            mark_total := terms[loaded_terms][12];
            mark_rate := terms[loaded_terms][13];
            -- There are two lower bounds on how much of the charge has not drained yet. The larger is refunded.
            debt_returned := least(cost::numeric * rule_period, debt, greatest(
              debt - ((stored_total - mark_total) & 4503599627370495)::numeric * rule_period,
                mark_cost::numeric * rule_period - greatest(time_ms - mark_time, 0)::numeric * greatest(mark_rate, greatest(rule_limit, stored_rate))
            ));
            IF stored_debt_start = mark_id AND debt_returned > 0 THEN
              debt := stored_used::numeric * rule_period - stored_repaid - debt_returned;
              stored_used := div(debt + rule_period - 1, rule_period);
              stored_repaid := stored_used::numeric * rule_period - debt;
            END IF;
          END IF;
          IF amount > 0 THEN
            states[state_at + 1] := time_ms;
            states[state_at + 2] := used + amount;
            states[state_at + 3] := (used::numeric * rule_period - debt);
            states[state_at + 4] := CASE WHEN used > rule_capacity THEN greatest(rule_limit, stored_rate) ELSE rule_limit END;
            states[state_at + 5] := CASE WHEN debt > 0 THEN stored_debt_start ELSE time_ms END;
            states[state_at + 6] := CASE WHEN debt > 0 THEN ((stored_total + amount) & 4503599627370495) ELSE amount END;
          ELSE
            states[state_at + 1] := stored_time;
            states[state_at + 2] := stored_used;
            states[state_at + 3] := stored_repaid;
            states[state_at + 4] := stored_rate;
            states[state_at + 5] := stored_debt_start;
            states[state_at + 6] := stored_total;
          END IF;
          expiries[place] := greatest(greatest(blocked_until[place], booked_until[place], strikes_until[place]),
            states[state_at + 1] + least(4503599627370496,
            div((states[state_at + 2])::numeric * rule_period - states[state_at + 3] + states[state_at + 4] - 1, greatest(states[state_at + 4], 1))));
        ELSIF algorithm = 3 THEN -- fixedWindow
          IF role IN (3) THEN -- refund
            mark_id := terms[loaded_terms][9];
            mark_time := terms[loaded_terms][10];
            mark_cost := terms[loaded_terms][11];
            mark_total := terms[loaded_terms][12];
            mark_rate := terms[loaded_terms][13];
            IF window_end = mark_id THEN stored_used := stored_used - least(cost * admitted, used); END IF;
          END IF;
          IF amount > 0 THEN
            states[state_at + 1] := window_end;
            states[state_at + 2] := used + amount;
          ELSE
            states[state_at + 1] := stored_end;
            states[state_at + 2] := stored_used;
          END IF;
          expiries[place] := greatest(greatest(blocked_until[place], booked_until[place], strikes_until[place]),
            states[state_at + 1]);
        ELSIF algorithm = 2 THEN -- slidingLog
          IF role IN (3) THEN -- refund
            -- A restore may not have brought the entries yet.
            INSERT INTO "sluicegate" (id) SELECT NULL WHERE false ON CONFLICT (id) DO NOTHING;
            mark_id := terms[loaded_terms][9];
            mark_time := terms[loaded_terms][10];
            mark_cost := terms[loaded_terms][11];
            mark_total := terms[loaded_terms][12];
            mark_rate := terms[loaded_terms][13];
            -- Weighs the marked entry, and leaves the time of the next in entry_time.
            weight := 0;
            IF mark_id + rule_period > time_ms AND used BETWEEN 1 AND 4503599627370495 THEN
              SELECT e.time, e.start INTO entry_time, entry_start FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time >= mark_id
                AND e.time < 4504699138998272 ORDER BY e.time LIMIT 1;
              IF stored_raises IS NOT NULL THEN entry_start := ((entry_start + coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(entry_time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0)) & 4503599627370495); END IF;
              IF entry_time = mark_id THEN
                weight := entry_start;
                SELECT e.time, e.start INTO entry_time, entry_start FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time >= mark_id + 1
                  AND e.time < 4504699138998272 ORDER BY e.time LIMIT 1;
                IF stored_raises IS NOT NULL THEN entry_start := ((entry_start + coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(entry_time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0)) & 4503599627370495); END IF;
                weight := ((coalesce(entry_start, stored_total) - weight) & 4503599627370495);
              END IF;
            END IF;
            IF weight > 0 THEN
              returned := least(cost * admitted, weight);
              raise_count := coalesce(cardinality(stored_raises) / 2, 0);
              raise_at := coalesce(width_bucket(mark_id - 1, stored_raises[: cardinality(stored_raises) / 2]), 0) + 1;
              until_time := CASE WHEN raise_at <= raise_count THEN stored_raises[raise_at] END;
              IF (SELECT e.time FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time > mark_id ORDER BY e.time OFFSET 1000 LIMIT 1) <= coalesce(until_time, stored_newest) THEN
                until_time := (SELECT e.time FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time > mark_id ORDER BY e.time OFFSET 499 LIMIT 1);
                stored_raises := stored_raises[: raise_at - 1] || until_time || stored_raises[raise_at : raise_count + raise_at - 1]
                  || coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(mark_id - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0) || stored_raises[raise_count + raise_at :];
                raise_count := raise_count + 1;
              END IF;
              UPDATE "sluicegate_entries" e SET start = ((e.start - returned) & 4503599627370495)
                WHERE e.id = count_id AND e.time > mark_id AND e.time <= coalesce(until_time, stored_newest);
              IF until_time IS NULL THEN
                stored_total := ((stored_total - returned) & 4503599627370495);
                IF returned = weight THEN
                  DELETE FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time = mark_id;
                  IF stored_oldest = mark_id THEN stored_oldest := coalesce(entry_time, 0); END IF;
                END IF;
              ELSE
                stored_base := ((stored_base + returned) & 4503599627370495);
                FOR higher IN raise_count + 1 .. raise_count + raise_at LOOP
                  stored_raises[higher] := ((stored_raises[higher] + returned) & 4503599627370495);
                END LOOP;
              END IF;
              IF returned = weight AND stored_newest = mark_id THEN
                -- Under a raise an emptied entry stays where it is, but the newest entry must be one that counts.
                SELECT e.time INTO stored_newest FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time BETWEEN stored_oldest AND mark_id
                  AND ((e.start + coalesce(stored_raises[cardinality(stored_raises) / 2 + width_bucket(e.time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1], 0)) & 4503599627370495) <> stored_total ORDER BY e.time DESC LIMIT 1;
                stored_newest := coalesce(stored_newest, 0);
                DELETE FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time > stored_newest AND stored_raises IS NOT NULL;
              END IF;
            END IF;
          END IF;
          IF amount > 0 THEN
            IF stored_base <> stored_total AND stored_oldest < first_time THEN
              -- The lower bound skips index entries that await vacuum. A log that starts afresh sheds damaged entries too.
              DELETE FROM "sluicegate_entries" e WHERE e.id = count_id AND e.time BETWEEN stored_oldest AND CASE used WHEN 0 THEN 9223372036854775807 ELSE first_time - 1 END;
            END IF;
            IF used = 0 OR stored_newest <> time_ms THEN
              entry_times[place] := time_ms;
              entry_starts[place] := stored_total;
            END IF;
            IF stored_raises[1] < first_time THEN
              raise_count := cardinality(stored_raises) / 2;
              raise_at := width_bucket(first_time - 1, stored_raises[: cardinality(stored_raises) / 2]) + 1;
              stored_raises := nullif(stored_raises[raise_at : raise_count] || stored_raises[raise_count + raise_at :], '{}');
            END IF;
            states[state_at + 1] := time_ms;
            states[state_at + 2] := ((stored_total + amount) & 4503599627370495);
            states[state_at + 3] := ((stored_total - used) & 4503599627370495);
            states[state_at + 4] := first_time;
            states[state_at + 5] := time_ms;
          ELSE
            states[state_at + 1] := stored_time;
            states[state_at + 2] := stored_total;
            states[state_at + 3] := stored_base;
            states[state_at + 4] := stored_oldest;
            states[state_at + 5] := stored_newest;
          END IF;
          IF stored_raises IS NOT NULL OR raises IS NOT NULL THEN raises[place] := stored_raises; END IF;
          expiries[place] := greatest(greatest(blocked_until[place], booked_until[place], strikes_until[place]),
            CASE WHEN states[state_at + 3] = states[state_at + 2] THEN states[state_at + 1] ELSE greatest(states[state_at + 1], states[state_at + 5] + rule_period) END);
        ELSIF algorithm = 4 THEN -- concurrency
          IF role IN (3, 7) THEN -- refund, renew
            IF weight > 0 THEN
              DELETE FROM "sluicegate_leases" e WHERE e.ctid = lease_address;
              stored_used := stored_used - weight;
              IF stored_used > 0 AND entry_ordinal = stored_first THEN
                SELECT e.ordinal, e.time INTO entry_ordinal, entry_time FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND stored_last
                  AND e.time BETWEEN stored_oldest AND stored_newest ORDER BY e.ordinal ASC LIMIT 1;
                IF FOUND THEN stored_first := entry_ordinal; stored_oldest := entry_time; END IF;
              ELSIF stored_used > 0 AND entry_ordinal = stored_last THEN
                SELECT e.ordinal, e.time INTO entry_ordinal, entry_time FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND stored_last
                  AND e.time BETWEEN stored_oldest AND stored_newest ORDER BY e.ordinal DESC LIMIT 1;
                IF FOUND THEN stored_last := entry_ordinal; stored_newest := entry_time; END IF;
              END IF;
            END IF;
            IF role IN (7) THEN -- renew
              lease_id := mark_id; cost := weight; amount := weight;
              loaded_terms := NULL; -- The cost is no longer the item's.
              time_ms := greatest(now_ms, stored_time);
              IF stored_used = 0 OR stored_newest + rule_period <= time_ms THEN
                used := 0; first_live := stored_last + 1; first_time := time_ms;
              ELSIF stored_oldest + rule_period > time_ms THEN
                used := stored_used; first_live := stored_first; first_time := stored_oldest;
              ELSE
                SELECT e.ordinal, e.time INTO first_live, first_time FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND stored_last
                  AND e.time BETWEEN time_ms - rule_period + 1 AND stored_newest ORDER BY e.ordinal LIMIT 1;
                -- The oldest lease has ended and the newest has not. Finding otherwise means that they are lost or damaged.
                SELECT CASE WHEN min(e.weight) > 0 AND sum(e.weight) < stored_used THEN stored_used - sum(e.weight)
                  ELSE 4503599627370496 END INTO used FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND first_live - 1;
                first_time := coalesce(first_time, 0);
              END IF;
            END IF;
          ELSE
            lease_id := runs[first_item - 1] + runs[first_item - 4] - repeats;
          END IF;
          IF amount > 0 THEN
            IF stored_used > used THEN
              DELETE FROM "sluicegate_leases" e WHERE e.id = count_id AND e.ordinal BETWEEN stored_first AND first_live - 1;
            END IF;
            FOR taken IN 1 .. amount / cost - 1 LOOP
              INSERT INTO "sluicegate_leases" VALUES (count_id, stored_last + taken, time_ms, lease_id + taken - 1, cost)
                ON CONFLICT (id, ordinal) DO UPDATE SET time = excluded.time, lease = excluded.lease, weight = excluded.weight;
            END LOOP;
            lease_ordinals[place] := stored_last + amount / cost;
            lease_times[place] := time_ms;
            lease_ids[place] := lease_id + amount / cost - 1;
            lease_weights[place] := cost;
            states[state_at + 1] := time_ms;
            states[state_at + 2] := used + amount;
            states[state_at + 3] := first_live;
            states[state_at + 4] := stored_last + amount / cost;
            states[state_at + 5] := first_time;
            states[state_at + 6] := time_ms;
          ELSE
            states[state_at + 1] := stored_time;
            states[state_at + 2] := stored_used;
            states[state_at + 3] := stored_first;
            states[state_at + 4] := stored_last;
            states[state_at + 5] := stored_oldest;
            states[state_at + 6] := stored_newest;
          END IF;
          expiries[place] := greatest(greatest(blocked_until[place], booked_until[place], strikes_until[place]),
            CASE WHEN states[state_at + 2] = 0 THEN states[state_at + 1] ELSE greatest(states[state_at + 1], states[state_at + 6] + rule_period) END);
        ELSE
          RAISE 'unknown algorithm %', algorithm;
        END IF;
      END LOOP;
      EXIT WHEN admitted IN (0, repeats);
      repeats := repeats - admitted;
      IF waits IS NOT NULL THEN
        now_ms := now_ms - delay_ms;
        delay_ms := 0; waits := NULL; longest_wait := NULL; met_hold := NULL;
      END IF;
    END LOOP;
    IF waits IS NOT NULL THEN
      now_ms := now_ms - delay_ms;
      delay_ms := 0; waits := NULL; longest_wait := NULL; met_hold := NULL;
    END IF;
  END LOOP;
  IF entry_times IS NOT NULL THEN
    INSERT INTO "sluicegate_entries" SELECT ids[number], entry_times[number], entry_starts[number]
      FROM (SELECT generate_subscripts(entry_times, 1) AS number) pending WHERE entry_times[number] IS NOT NULL
      ON CONFLICT (id, time) DO UPDATE SET start = excluded.start;
  END IF;
  IF lease_ordinals IS NOT NULL THEN
    INSERT INTO "sluicegate_leases" SELECT ids[number], lease_ordinals[number], lease_times[number], lease_ids[number], lease_weights[number]
      FROM (SELECT generate_subscripts(lease_ordinals, 1) AS number) pending WHERE lease_ordinals[number] IS NOT NULL
      ON CONFLICT (id, ordinal) DO UPDATE SET time = excluded.time, lease = excluded.lease, weight = excluded.weight;
  END IF;
  IF expiries IS NULL THEN
    -- Only locks were taken, so the commit has nothing to wait for.
    setting := set_config('synchronous_commit', 'off', true);
  ELSE
    IF now_ms < ANY (expiries) THEN
      expiry_shift := CASE WHEN clock IS NULL THEN 0 ELSE floor(date_part('epoch', clock_timestamp()) * 1000)::bigint - clock + 3600000 END;
      -- A suffix is all that follows a row's fields.
      IF raises IS NOT NULL OR blocked_until IS NOT NULL OR booked_until IS NOT NULL THEN
        FOR place IN 1 .. cardinality(ids) LOOP
          CONTINUE WHEN raises[place] IS NULL AND greatest(blocked_until[place], booked_until[place], strikes_until[place]) IS NULL;
          suffixes[place] := ARRAY[coalesce(blocked_until[place], 0),
            coalesce(booked_until[place], 0),
            coalesce(strikes[place], 0),
            coalesce(strikes_until[place], 0)] || raises[place]::bigint[];
        END LOOP;
      END IF;
      UPDATE "sluicegate" c SET
        format = CASE WHEN suffixes[changed.number] IS NULL THEN (CASE algorithms[changed.number] WHEN 4 THEN 3 ELSE 1 END) ELSE (CASE algorithms[changed.number] WHEN 4 THEN 3 ELSE 2 END) END,
        state = saved_states[changed.number * 6 + 1 : changed.number * 6 + widths[changed.number]]
        || suffixes[changed.number]::bigint[],
        expires_at = expiries[changed.number] + expiry_shift
        FROM (SELECT unnest(addresses) AS row_address, generate_series(1, cardinality(ids)) AS number) changed,
        (SELECT states[:] AS saved_states OFFSET 0) flattened_once
        WHERE c.ctid = changed.row_address AND expiries[changed.number] > now_ms;
    END IF;
    IF now_ms >= ANY (expiries) THEN
      FOR place IN 1 .. cardinality(ids) LOOP
        CONTINUE WHEN (expiries[place] <= now_ms) IS NOT TRUE OR addresses[place] IS NULL;
        count_id := ids[place];
        DELETE FROM "sluicegate" c WHERE c.id = count_id;
        IF algorithms[place] = 2 THEN DELETE FROM "sluicegate_entries" e WHERE e.id = count_id; END IF;
        IF algorithms[place] = 4 THEN DELETE FROM "sluicegate_leases" e WHERE e.id = count_id; END IF;
      END LOOP;
    END IF;
    -- The writes may have waited for a lock on the table.
    IF coalesce(clock, floor(date_part('epoch', clock_timestamp()) * 1000)::bigint) > deadline THEN
      RAISE lock_not_available USING MESSAGE = 'the deadline passed while the batch was being written';
    END IF;
  END IF;
  RETURN concat_ws(',', now_ms, created, coalesce(readings, '{}'), array_to_string(old_states, ','));
END
$q$;

CREATE OR REPLACE FUNCTION "sluicegate_sweep_3f3b39f"(
  page bigint, pages bigint
) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off
AS $qq$
DECLARE
  now_ms bigint := floor(date_part('epoch', clock_timestamp()) * 1000)::bigint;
  table_pages bigint; scan_pages bigint; low tid; high tid; expired tid[]; ids text[]; has_slots boolean;
  found_rows int; seen int := 0; removed int := 0; reached_end int := 0;
BEGIN
  PERFORM set_config('synchronous_commit', 'off', true), set_config('lock_timeout', '100', true);
  -- A restore adds the keys last. Until then, a row could be removed before its entries or leases are restored.
  IF (SELECT count(*) FROM pg_index i WHERE i.indisprimary AND i.indrelid IN (to_regclass($q$"sluicegate"$q$), to_regclass($q$"sluicegate_entries"$q$), to_regclass($q$"sluicegate_leases"$q$))) < 3 THEN
    RETURN '0,0,0,1';
  END IF;
  table_pages := pg_relation_size(to_regclass($q$"sluicegate"$q$)) / current_setting('block_size')::int;
  IF table_pages = 0 THEN RETURN '0,0,0,1'; END IF;
  page := coalesce(page, floor(random() * table_pages)::bigint) % table_pages;
  pages := least(pages, table_pages);
  WHILE pages > 0 AND removed < 2000 LOOP
    scan_pages := least(16, pages, table_pages - page);
    low := format('(%s,0)', page);
    high := format('(%s,0)', page + scan_pages);
    SELECT count(*), array_agg(c.ctid) FILTER (WHERE c.expires_at <= now_ms AND c.format IN (1, 2, 3)) INTO found_rows, expired
      FROM "sluicegate" c WHERE c.ctid >= low AND c.ctid < high;
    seen := seen + found_rows;
    IF expired IS NOT NULL THEN
      SELECT coalesce(array_agg(locked.id), '{}'), bool_or(locked.format = 3) INTO ids, has_slots
        FROM (SELECT c.id, c.format FROM "sluicegate" c WHERE c.ctid = ANY (expired) AND c.expires_at <= now_ms AND c.format IN (1, 2, 3) FOR UPDATE SKIP LOCKED) locked;
      expired := ARRAY(SELECT e.ctid FROM "sluicegate_entries" e WHERE e.id = ANY (ids) ORDER BY e.id, e.time LIMIT 2000 - removed);
      DELETE FROM "sluicegate_entries" e WHERE e.ctid = ANY (expired);
      removed := removed + cardinality(expired);
      -- A role that has no use for slots may lack the grant on their table.
      IF has_slots THEN
        expired := ARRAY(SELECT e.ctid FROM "sluicegate_leases" e WHERE e.id = ANY (ids) ORDER BY e.id, e.ordinal LIMIT 2000 - removed);
        DELETE FROM "sluicegate_leases" e WHERE e.ctid = ANY (expired);
        removed := removed + cardinality(expired);
      END IF;
      -- Entries or leases may be left, and a later step can find them only through their counts' rows.
      EXIT WHEN removed = 2000;
      DELETE FROM "sluicegate" c WHERE c.id = ANY (ids);
      removed := removed + cardinality(ids);
    END IF;
    pages := pages - scan_pages;
    page := (page + scan_pages) % table_pages;
    IF page = 0 THEN reached_end := 1; END IF;
  END LOOP;
  RETURN concat_ws(',', seen, removed, page, reached_end);
END
$qq$;
