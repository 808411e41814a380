-- Each run with the parts of its condition. `tags` has any that the user added, such as the number of rooms.
-- The evaluation modes of one exploration share its measures, so `is_first_mode` marks one run to show them for.
-- key: run_id
with runs as (
    select
        run_id,
        model,
        display_name,
        modality,
        condition['exploration'] as exploration,
        condition['reasoning'] as reasoning,
        condition['explorer'] as explorer,
        condition['mode'] as mode,
        coalesce(array_to_string(list_transform(
            list_filter(
                map_entries(condition),
                lambda entry: entry['key'] not in ('exploration', 'reasoning', 'explorer', 'mode', 'source')
            ),
            lambda entry: entry['key'] || '=' || entry['value']
        ), ' '), '') as tags
    from core.runs
    where benchmark = 'theory_of_space'
)

select
    *,
    row_number() over (
        partition by model, modality, exploration, reasoning, explorer, tags
        order by mode = 'unknown' nulls first, mode nulls first
    ) = 1 as is_first_mode,
    concat_ws(' ', model, modality, nullif(reasoning, 'think'), explorer, nullif(tags, '')) as run_label
from runs
