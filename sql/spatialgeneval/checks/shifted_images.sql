-- Some images are not named for their prompts. Images are paired by position, so one stray file shifts all later ones.
-- A warning for any such prompt.
-- gravity: 1
-- effect: The later prompts were judged on the wrong images.
-- remedy: Remove the stray file from the images' folder, and judge the run again.
-- key: run_id
-- stored: whole
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format(
        '{:,} of its prompts, starting with {} judged on {}',
        count(distinct split_part(item, '/', 1)), split_part(min(item), '/', 1), arg_min(attributes['image'], item)
    ) as detail
from derived.run_items
where
    benchmark = 'spatialgeneval'
    and ltrim(regexp_replace(attributes['image'], '[.][^.]*$', ''), '0') != ltrim(split_part(item, '/', 1), '0')
group by run_id
