-- Measures of clusters, and one spelling for Spatial-IQ's scenes.

-- What a benchmark records of a whole cluster apart from its scores, such as the steps taken in a scene.
-- One row per revision, cluster, field and position. `position` numbers the values of a list from 1, and is 0 for a
-- single value. A NULL value says that the cluster should have one, and that the files do not give it.
create table raw.measures (
    run_id integer not null,
    cluster varchar not null,
    field varchar not null,
    position integer not null,
    value double
);

-- A scene's name now starts at eval_set/, unless two scenes of one run would then have the same name.
create temp table cut_items as
with named as (
    select
        run_items.run_id,
        items.item_id,
        items.item,
        regexp_replace(items.item, '^.*/eval_set/', 'eval_set/') as cut_item
    from raw.run_items
    inner join raw.items on run_items.item_id = items.item_id
    where items.benchmark = 'spatial_iq'
),

whole_runs as (
    select run_id from named
    group by run_id
    having count(distinct cut_item) < count(*)
)

select * from named
where cut_item != item and run_id not in (select whole_runs.run_id from whole_runs);

insert into raw.items
select
    (select max(items.item_id) from raw.items) + row_number() over (order by cut_item) as item_id,
    'spatial_iq' as benchmark,
    cut_item as item,
    regexp_replace(cut_item, '^(.+)/[^/]+/offset[^/]+$', '\1') as cluster
from cut_items
where ('spatial_iq', cut_item) not in (select (items.benchmark, items.item) from raw.items)
group by cut_item;

create temp table moved_items as
select
    cut_items.run_id,
    cut_items.item_id as old_id,
    items.item_id as new_id
from cut_items
inner join raw.items on cut_items.cut_item = items.item and items.benchmark = 'spatial_iq';

update raw.responses set item_id = moved_items.new_id
from moved_items
where responses.run_id = moved_items.run_id and responses.item_id = moved_items.old_id;

update raw.samples set item_id = moved_items.new_id
from moved_items
where samples.run_id = moved_items.run_id and samples.item_id = moved_items.old_id;

update raw.run_items set item_id = moved_items.new_id
from moved_items
where run_items.run_id = moved_items.run_id and run_items.item_id = moved_items.old_id;

drop table cut_items;
drop table moved_items;
