-- Appendix F: each bundle's correlation with Object Counting without scene effects, and without run effects too.
-- key: bundle
-- group: text
select
    pooled.run_group as modality,
    pooled.bundle,
    pooled.r as r_scene,
    fits.r as r_scene_responder,
    pooled.n
from metrics.pooled_bundle_correlations as pooled
left join stats.controlled_bundle_correlations as fits using (run_group, bundle)
inner join derived.bundles using (bundle)
where pooled.kind = 'hierarchy'
order by bundles.position
