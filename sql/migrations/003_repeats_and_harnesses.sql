-- Repeats, seeds, and what harnesses say of their runs.

alter table raw.runs add column seed bigint;

update raw.runs
set seed = try_cast(regexp_extract(base_model, '(?i)(?:^|[-_./])seed[-_]?([0-9]{1,18})(?:$|[-_./])', 1) as bigint);

-- These are NULL for a response without repeats. For one with repeats, `score` is their mean or the harness's own
-- reduction, and the answer, truth, label and reply are those of the first repeat.
alter table raw.responses add column n_repeats integer;
alter table raw.responses add column n_scored_repeats integer;
alter table raw.responses add column first_score double;

-- One row per revision, item, task and repeat, for the responses that have repeats.
create table raw.samples (
    run_id integer not null,
    item_id integer not null,
    task varchar not null,
    repeat bigint not null,
    is_first boolean not null,
    score double,
    prediction varchar,
    truth varchar,
    label varchar,
    reply varchar
);

-- One row per revision, item and repeat for which a harness records tokens, or says that something went wrong.
create table raw.requests (
    run_id integer not null,
    item_id integer not null,
    repeat bigint not null,
    input_tokens bigint,
    output_tokens bigint,
    reasoning_tokens bigint,
    cost double,
    finish_reason varchar,
    fault varchar
);

-- One row per revision that a harness made. `spatialiq/readers/evaluations.py` describes the columns.
create table raw.evaluations (
    run_id integer not null,
    harness varchar not null,
    metric varchar not null,
    score_name varchar not null,
    reported double,
    total double,
    average varchar not null,
    terms json,
    other_tasks varchar[] not null,
    chance_attribute varchar not null,
    tasks_with_chance varchar[] not null,
    n_full bigint,
    lacks_clusters boolean not null
);

-- The ids of the revisions that were purged, so that none is given out again.
create table raw.purged_runs (
    run_id integer not null
);

-- Two rules for the names in users' tables now hold across files, and so for the runs that are already stored.
create temp table own_runs as
select distinct
    runs.run_id,
    runs.benchmark
from raw.runs
inner join raw.run_files on runs.run_id = run_files.run_id
where run_files.reader = 'long_table';

-- Names that differ only in case are one task, spelled as it was first loaded.
update raw.responses set task = spellings.first_spelling
from (
    select
        used.run_id,
        used.task,
        first_value(used.task) over (
            partition by used.benchmark, lower(used.task) order by used.run_id, used.task
        ) as first_spelling
    from (
        select distinct
            own_runs.*,
            responses.task
        from raw.responses
        inner join own_runs on responses.run_id = own_runs.run_id
    ) as used
) as spellings
where
    responses.run_id = spellings.run_id
    and responses.task = spellings.task
    and spellings.task != spellings.first_spelling;

-- An id of digits and `.0` is those digits, unless its run has both.
create temp table renamed_items as
with named as (
    select
        own_runs.*,
        items.item_id,
        items.item,
        items.cluster,
        regexp_replace(items.item, '^([0-9]+)[.]0$', '\1') as digits
    from raw.run_items
    inner join own_runs on run_items.run_id = own_runs.run_id
    inner join raw.items on run_items.item_id = items.item_id
)

select * from named
qualify count(*) over (partition by run_id, digits) = 1 and digits != item;

insert into raw.items
select
    (select max(items.item_id) from raw.items) + row_number() over (order by benchmark, digits) as item_id,
    benchmark,
    digits as item,
    min(case when cluster = item then digits else cluster end) as cluster
from renamed_items
where (benchmark, digits) not in (select (items.benchmark, items.item) from raw.items)
group by benchmark, digits;

create temp table moved_items as
select
    renamed_items.run_id,
    renamed_items.item_id as old_id,
    items.item_id as new_id,
    items.cluster
from renamed_items
inner join raw.items on renamed_items.benchmark = items.benchmark and renamed_items.digits = items.item;

update raw.responses set item_id = moved_items.new_id
from moved_items
where responses.run_id = moved_items.run_id and responses.item_id = moved_items.old_id;

update raw.run_items
set
    item_id = moved_items.new_id,
    attributes = json_merge_patch(run_items.attributes, json_object('cluster', moved_items.cluster))
from moved_items
where run_items.run_id = moved_items.run_id and run_items.item_id = moved_items.old_id;

drop table own_runs;
drop table renamed_items;
drop table moved_items;
