-- The runs that name the `base` model which they were tuned from, with the abilities that they were `trained_on`.
-- Both are keys of a run's condition. `base_run_id` is NULL unless exactly one run has that model.
-- key: run_id
with own as (
    select * from core.runs
    where benchmark = 'spatialtree'
),

bases as (
    select
        model,
        min(run_id) as run_id
    from own
    group by model
    having count(*) = 1
)

select
    own.run_id,
    own.model,
    own.seed,
    own.step,
    own.condition['base'] as base,
    nullif(bases.run_id, own.run_id) as base_run_id,
    own.condition['trained_on'] as trained_on,
    list_sort(list_distinct(list_filter(
        list_transform(
            string_split_regex(coalesce(own.condition['trained_on'], ''), '[+,]'), lambda part: lower(trim(part))
        ),
        lambda part: part != ''
    ))) as abilities
from own
left join bases on own.condition['base'] = bases.model
where own.condition['base'] is not null or own.condition['trained_on'] is not null
