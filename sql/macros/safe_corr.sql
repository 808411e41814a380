-- Pearson's r from centred sums of squares and products. NULL under 3 pairs or with a constant side.
create macro macros.safe_corr(n, xx, yy, xy) as case
    when n >= 3 and xx > 0 and yy > 0
        then greatest(-1, least(1, xy::double / sqrt(xx::double * yy::double)))
end;
