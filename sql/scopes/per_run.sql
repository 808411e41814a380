-- A run's rows stay while this row does. A revision's responses never change, so its id stands for them.
select
    run_id,
    model,
    modality,
    role,
    n_choices
from core.runs
