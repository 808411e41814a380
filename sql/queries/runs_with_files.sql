-- Every current run, with the names and hashes of its files, as a report records them.
-- key: benchmark, model, modality, condition
with files as (
    select
        run_id,
        sha256,
        -- A name leaves out the user's folders, except those that tell one run's many files apart.
        case
            when count(*) over (partition by run_id) > 1 and contains(options ->> 'path', '*')
                then path[strpos(options ->> 'path', '*'):]
            else parse_filename(path)
        end as name
    from raw.run_files
)

select
    runs.benchmark,
    runs.model,
    runs.display_name,
    runs.modality,
    runs.condition,
    runs.role,
    runs.is_simulated,
    runs.revision,
    runs.n_items,
    list({ 'file': files.name, 'sha256': files.sha256 } order by files.name) as files
from core.runs
inner join files on runs.run_id = files.run_id
group by all
order by runs.benchmark, runs.model, runs.modality, runs.condition
