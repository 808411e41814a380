-- The entries of one list in every benchmark's resolved definition, such as its tasks.
-- key: benchmark, position
create macro macros.definition_entries(list_name) as table
    select
        benchmark,
        unnest(from_json(json_extract(resolved, list_name), '["json"]')) as entry,
        generate_subscripts(from_json(json_extract(resolved, list_name), '["json"]'), 1) as position
    from meta.benchmarks;
