-- A multiple-choice run borrows its letters and options from the others, so its rows stay while all of them do.
select
    run_id,
    n_choices,
    string_agg(run_id, ' ' order by run_id) over () as lenders
from derived.pool_runs
where pool = 'mcq'
