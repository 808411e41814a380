-- Every revision of every run, removed ones included. `run_id` names one revision for good.
-- key: run_id
select
    runs.run_id,
    runs.benchmark,
    runs.model,
    runs.modality,
    runs.condition,
    runs.role,
    runs.revision,
    runs.n_items,
    coalesce(
        runs.display_name,
        names.display_name || case when runs.model = runs.base_model then '' else ' ' || runs.n_choices || 'CQ' end,
        runs.model
    ) as display_name,
    runs.base_model,
    runs.n_choices,
    1 / runs.n_choices as chance,
    runs.family,
    runs.step,
    runs.is_simulated,
    runs.loaded_at,
    runs.is_current,
    runs.seed,
    runs.recipe,
    runs.step_unit
from raw.runs
left join definitions.display_names as names on runs.base_model = names.base_model
