-- One row per group and run in it. A run can be in several groups, or in none.
-- The human joins `trained_text` and `mcq345` as a reference, so only when they hold a model.
-- stored: whole
with spatial_iq_runs as (
    select * from core.runs
    where benchmark = 'spatial_iq'
),

with_three_and_four_choices as (
    select base_model
    from spatial_iq_runs
    group by base_model
    having bool_or(n_choices = 3) and bool_or(n_choices = 4)
),

members as (
    select
        run_id,
        unnest([
            case when modality = 'text' and role != 'checkpoint' then 'text' end,
            case when modality = 'mcq' and n_choices = 5 then 'mcq5' end,
            case when modality = 'image' then 'image' end,
            case when modality = 'text' and role != 'model' then 'trained_text' end,
            case
                when modality = 'mcq' and (role = 'human' or base_model in (from with_three_and_four_choices))
                    then 'mcq345'
            end
        ]) as run_group
    from spatial_iq_runs
)

select
    members.run_group,
    runs.run_id,
    runs.model,
    runs.display_name,
    runs.role,
    runs.chance,
    row_number() over (partition by members.run_group order by runs.model) as run_number
from members
inner join spatial_iq_runs as runs on members.run_id = runs.run_id
where members.run_group is not null
qualify
    members.run_group not in ('trained_text', 'mcq345')
    or bool_or(runs.role != 'human') over (partition by members.run_group)
