-- The standard error over both items and seeds. `seeds` is a row of `macros.seed_variances`.
-- Seeds add nothing unless they differ by more than items alone would make them, and by more than rounding error.
create macro macros.arm_se(se_items, items_df, seeds) as case
    when items_df > 0 and seeds.between_seeds - seeds.from_items > greatest(1e-9 * seeds.between_seeds, 1e-23)
        then sqrt(coalesce(se_items * se_items, 0) + seeds.between_seeds - seeds.from_items)
    else se_items
end;
