-- The sets of like runs that `analysis` pools. Every Spatial-IQ run is in one, and the human text run in two.
-- stored: whole
with members as (
    select
        run_group as pool,
        run_id
    from derived.group_runs
    where run_group in ('text', 'trained_text', 'image')
    union all
    select
        'mcq' as pool,
        run_id
    from core.runs
    where benchmark = 'spatial_iq' and modality = 'mcq'
)

select
    members.pool,
    runs.run_id,
    runs.n_choices,
    row_number() over (partition by members.pool order by runs.model, runs.revision) as run_number
from members
inner join core.runs on members.run_id = runs.run_id
