-- The recipe that a run was trained by, and whether its step counts steps or epochs.
-- Stored runs get what their names would give them at an ingest.

alter table raw.runs add column recipe varchar;
alter table raw.runs add column step_unit varchar;

-- In a model's name such as Seed1.5-VL, the number is a version.
update raw.runs
set seed = try_cast(
    regexp_extract(base_model, '(?i)(?:^|[-_./])seed[-_]?([0-9]{1,18})(?:$|[-_/]|[.][^0-9])', 1) as bigint
);

update raw.runs
set
    recipe = regexp_replace(
        case when family = model then base_model else family end,
        '(?i)^seed[-_]?[0-9]{1,18}(?:[-_/](.)|[.]([^0-9]))|(.)[-_./]seed[-_]?[0-9]{1,18}($|[-_/]|[.][^0-9])',
        '\1\2\3\4'
    ),
    step_unit = case
        when step = try_cast(regexp_extract(base_model, '(?i).[-_./]epoch[-_=]?([0-9]{1,18})$', 1) as bigint)
            then 'epoch'
        when step is not null then 'step'
    end;
