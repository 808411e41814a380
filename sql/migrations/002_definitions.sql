-- Benchmarks become data.

-- One row per benchmark that a user has defined: the text of its benchmark.toml, and where that was last seen.
create table raw.definitions (
    benchmark varchar not null,
    path varchar not null,
    toml varchar not null
);

-- One row per benchmark that is built in, defined or loaded. Every write makes these rows again.
-- `resolved` is the definition with its defaults filled in, which `sql/definitions/` unpacks.
create table meta.benchmarks (
    benchmark varchar not null,
    is_default boolean not null,
    toml varchar,
    resolved json not null
);
