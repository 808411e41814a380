-- Satterthwaite's degrees of freedom for `macros.arm_se`: at least those of the fewest seeds, and at most the items'.
create macro macros.arm_df(se, se_items, items_df, seeds) as case
    when se is null or seeds.least_df is null then items_df
    else least(
        items_df,
        greatest(seeds.least_df, pow(se, 4) / (pow(coalesce(se_items, 0), 4) / items_df + seeds.squares_per_df))
    )
end::double;
