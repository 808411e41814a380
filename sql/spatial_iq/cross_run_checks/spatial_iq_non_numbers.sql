-- A note on each $incoming text run that answers with something other than a number. task1 asks for a name.
-- key: run_id
with answers as (
    select
        responses.run_id,
        responses.prediction,
        count(*) as n
    from raw.responses
    inner join raw.runs on responses.run_id = runs.run_id
    where
        list_contains($incoming, runs.run_id)
        and runs.benchmark = 'spatial_iq'
        and runs.modality = 'text'
        and responses.task != 'task1'
    group by all
)

select
    run_id,
    format(
        '{:,} non-numeric or oversized answer{} kept as text, and left out of numeric statistics',
        sum(n)::bigint, case when sum(n) = 1 then '' else 's' end
    ) as note
from answers
where prediction is not null and macros.as_number(prediction) is null
group by run_id
