-- The pairs of one model's runs that differ in one thing: how it explored, what it saw, or how it was asked.
-- The scripted explorer differs between text and vision, so it may differ there too.
-- key: run_id, other_run_id
with pairs as (
    select
        own.run_id,
        other.run_id as other_run_id,
        coalesce(own.mode, '') = coalesce(other.mode, '') as is_same_mode,
        own.exploration = other.exploration and own.tags = other.tags as is_same_setting,
        coalesce(own.explorer, '') = coalesce(other.explorer, '') as is_same_explorer,
        case
            when
                is_same_mode and own.modality = other.modality and own.tags = other.tags
                and own.exploration = 'active' and other.exploration = 'passive' then 'exploration'
            when is_same_mode and is_same_setting and own.modality = 'text' and other.modality = 'vision'
                then 'modality'
            when
                is_same_setting and own.modality = other.modality and is_same_explorer
                and own.mode > coalesce(other.mode, '') and 'unknown' not in (own.mode, coalesce(other.mode, ''))
                then 'mode'
        end as differs_in,
        -- The modes of a run share its measures, so only one pair of them compares those.
        differs_in = 'modality' and own.is_first_mode as compares_measures
    from derived.theory_of_space_runs as own
    inner join derived.theory_of_space_runs as other on own.model = other.model and own.reasoning = other.reasoning
)

select * exclude (is_same_mode, is_same_setting, is_same_explorer) from pairs
where differs_in is not null
