-- The variance of a mean, from the sum of g clusters' squared residuals. It is NULL if that is only rounding error.
create macro macros.clustered_variance(squares, g) as case
    when g >= 2 and squares > 1e-23 then g / (g - 1) * squares
end;
