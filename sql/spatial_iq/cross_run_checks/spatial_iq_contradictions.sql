-- The first case in which each $incoming run contradicts another current run on a scene fact or a numeric truth.
-- Runs that were there before are believed first, then the majority; in a tie every side is reported.
-- Multiple-choice truths name options, which differ between runs, and are left out.
-- key: run_id
with current_runs as (
    select * from raw.runs
    where is_current and benchmark = 'spatial_iq'
),

facts as (
    select unnest(['object_type', 'total_blocks', 'num_hidden_blocks', 'num_columns', 'num_layers']) as name
),

descriptions as not materialized (
    select run_items.* from raw.run_items
    inner join current_runs on run_items.run_id = current_runs.run_id
),

truths as not materialized (
    select responses.* from raw.responses
    inner join current_runs on responses.run_id = current_runs.run_id
    where current_runs.modality != 'mcq' and responses.truth is not null
),

described as (
    select distinct
        item_id,
        attributes
    from descriptions
    where run_id in (select representative_runs.run_id from derived.representative_runs)
),

-- Usually no fact is in doubt, which spares the rest of the work.
in_doubt as (
    select
        described.item_id,
        facts.name
    from described
    cross join facts
    group by described.item_id, facts.name
    having min(described.attributes ->> facts.name) != max(described.attributes ->> facts.name)
    union all
    select
        item_id,
        task || '_gt' as name
    from truths
    where run_id in (select representative_runs.run_id from derived.representative_runs)
    group by item_id, task
    having min(hash(truth)) != max(hash(truth))
),

statements as (
    select
        descriptions.run_id,
        descriptions.item_id,
        in_doubt.name,
        descriptions.attributes ->> in_doubt.name as stated
    from descriptions
    inner join in_doubt on descriptions.item_id = in_doubt.item_id
    inner join facts on in_doubt.name = facts.name
    union all
    select
        truths.run_id,
        truths.item_id,
        in_doubt.name,
        truths.truth as stated
    from truths
    inner join in_doubt on truths.item_id = in_doubt.item_id and truths.task || '_gt' = in_doubt.name
),

claims as (
    select
        *,
        case when name = 'object_type' then stated else macros.as_number(stated)::varchar end as meaning,
        list_contains($incoming, run_id) as is_incoming
    from statements
),

sides as (
    select
        item_id,
        name,
        meaning,
        [count(*) filter (not is_incoming), count(*)] as standing,
        min(run_id) as run_id,
        arg_min(stated, run_id) as stated
    from claims
    where meaning is not null
    group by all
)

select
    claims.run_id,
    run_items.line,
    claims.name as column_name,
    claims.stated,
    other.stated as other_stated,
    other.run_id as other_run_id
from claims
inner join sides as own using (item_id, name, meaning)
inner join sides as other
    on own.item_id = other.item_id and own.name = other.name and own.meaning != other.meaning
inner join raw.run_items on claims.run_id = run_items.run_id and claims.item_id = run_items.item_id
where claims.is_incoming and other.standing >= own.standing
qualify row_number() over (partition by claims.run_id order by run_items.line, claims.name, other.run_id) = 1
