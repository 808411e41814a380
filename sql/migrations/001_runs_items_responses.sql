-- What is stored. Everything outside `raw` and `meta` can be rebuilt from these tables.
-- No primary keys: they would double the load time and quadruple the file. Ingest keeps rows unique.
create schema meta;
create schema raw;
create schema if not exists scratch;

create table meta.migrations (
    version integer not null,
    applied_at timestamp not null
);

-- The macros, views and tables that the package installed, and so may replace.
create table meta.definitions (
    name varchar not null,
    kind varchar not null,
    sha256 varchar not null
);

-- One row: what installed the definitions.
create table meta.installation (
    package_version varchar not null,
    statistics_version integer not null,
    sql_hash varchar not null
);

-- One row per revision. Benchmark, model, modality and condition identify the run.
create table raw.runs (
    run_id integer not null,
    benchmark varchar not null,
    model varchar not null,
    modality varchar not null,
    condition map (varchar, varchar) not null,
    revision integer not null,
    is_current boolean not null,
    role varchar not null,
    base_model varchar not null,
    n_choices integer,
    family varchar not null,
    step bigint,
    display_name varchar,
    is_simulated boolean not null,
    n_items integer not null,
    loaded_at timestamp not null
);

-- `options` holds the flags that the file was loaded with, so that they need not be repeated.
create table raw.run_files (
    run_id integer not null,
    path varchar not null,
    sha256 varchar not null,
    n_bytes bigint not null,
    reader varchar not null,
    reader_version integer not null,
    options json not null
);

create table raw.items (
    item_id integer not null,
    benchmark varchar not null,
    item varchar not null,
    cluster varchar not null
);

-- One row per revision and item. `attributes` holds the row's other non-blank cells, by column name.
-- It is JSON because few rows differ, and equal texts are stored and compared far more cheaply than equal maps.
create table raw.run_items (
    run_id integer not null,
    item_id integer not null,
    line integer not null,
    attributes json not null
);

-- One row per revision, item and task. A NULL score means not scored.
create table raw.responses (
    run_id integer not null,
    item_id integer not null,
    task varchar not null,
    score double,
    prediction varchar,
    truth varchar,
    label varchar,
    reply varchar
);
