-- One end of the Wilson interval for k successes in n: the lower for a negative z, else the upper.
create macro macros.wilson_bound(k, n, z) as case
    when n = 0 then null
    when k = 0 and z < 0 then 0
    when k = n and z > 0 then 1
    else (k + z * z / 2 + z * sqrt(k * (n - k) / n + z * z / 4)) / (n + z * z)
end;
